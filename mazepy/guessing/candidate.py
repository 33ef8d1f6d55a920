"""One way to cut a file into a table of symbols, with what speaks for and against it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mazepy.formats.table import Roles, Table
from mazepy.messages import Message, msg

# Evidence is counted in points. A reading that leads by this many is taken without a warning.
SURE = 8.0


class Doubt(NamedTuple):
    """A second meaning that the source allows, and the options that would settle it."""

    text: Message
    options: str = ""  # if left out, those that state the ends or the cut as they were read
    about: str = ""  # a part that `Request.settles` knows, or "another" maze in the file
    is_inverse: bool | None = None  # where the other reading swaps them: does `invert` give it?
    confirms: bool = False  # the options state this reading, since there is no one other

    def advice(self) -> Message:
        if self.confirms:
            return msg("to confirm it or put it right, use {options}", options=self.options)
        if self.is_inverse is None:
            return msg("for the other reading, use {options}", options=self.options)
        if self.is_inverse:
            return msg("for the other reading, use {options} or --invert", options=self.options)
        return msg("for the other reading, use {options} (not --invert)", options=self.options)


def other_size(rows: int, cols: int, options: str) -> Doubt:
    text = msg("this could also be a maze of {rows}x{cols} cells", rows=rows, cols=cols)
    return Doubt(text, options, "cut")


@dataclass(slots=True)
class Candidate:
    table: Table
    formats: tuple[str, ...]  # the names by which `format` asks for it
    weight: float = 0  # the evidence of its layout, before any symbol has a meaning
    doubts: list[Doubt] = field(default_factory=list)
    objection: Message | None = None  # why it seems to be no maze at all
    key: Roles = field(default_factory=dict)  # what the file's own words say of its symbols
    remedies: list[str] = field(default_factory=list)  # options to try, if it is refused
    span: range = range(0)  # the numbers of the lines that it stands on
    box: tuple[int, int, int, int] | None = None  # its pixels: top, bottom, left and right

    def option(self, *more_lines: int) -> str:
        """Return the option that asks for this cut of the file, or for it and more lines."""
        name, lines = self.formats[0], [*self.span[:1], *self.span[-1:], *more_lines]
        if lines:
            return f"--format {name}:{min(lines)}-{max(lines)}"
        size = "" if name == "pixels" else f":{self.table.rows}x{self.table.cols}"
        return f"--format {name}{size}"
