"""One way to cut a file into a table of symbols, with what speaks for and against it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mazepy.formats.table import Table
from mazepy.messages import Message, msg

# Evidence is counted in points. A reading that leads by this many is taken without a warning.
SURE = 8.0
ENDS_OPTIONS = "--start and --goal"


class Doubt(NamedTuple):
    """Something that may have been misread, and the option that would settle it."""

    text: Message
    option: str = ""
    about: str = ""  # "walls", "colours", "ends" or "marks", if stating those settles it
    is_inverse: bool | None = None  # where the other reading swaps them: does `invert` give it?

    @property
    def advice(self) -> Message | None:
        options = self.option or (ENDS_OPTIONS if self.about == "ends" else "")
        if self.about == "marks":
            return msg("to name the marks, use {options}", options=options)
        if self.is_inverse:
            return msg("for the other reading, use {options} or --invert", options=options)
        if self.is_inverse is not None:
            return msg("for the other reading, use {options} (not --invert)", options=options)
        return msg("for the other reading, use {options}", options=options) if options else None


@dataclass(slots=True)
class Candidate:
    table: Table
    formats: tuple[str, ...]  # the names by which `format` asks for it
    weight: float = 0  # the evidence of its layout, before any symbol has a meaning
    doubts: list[Doubt] = field(default_factory=list)
    objection: Message | None = None  # why it is refused, unless the user says that it is a maze
    span: range = range(0)  # the numbers of the lines that it stands on
    # Of a picture: the sets of colours that may be its walls, each with its evidence, and the
    # pixels (top, bottom, left, right) that the table covers.
    wall_choices: list[tuple[set[str], float]] = field(default_factory=list)
    box: tuple[int, int, int, int] | None = None
