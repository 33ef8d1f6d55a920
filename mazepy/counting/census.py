"""What a count finds: a `Part` from each chunk, and the `Census` that they add up to."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import zip_longest

from mazepy.errors import read_only
from mazepy.meeting import BOOK, Rule, restore_fields
from mazepy.messages import msg
from mazepy.narration import reading


@read_only
@dataclass(frozen=True, slots=True)
class Census:
    """Of all `grids` of one size, how many are `solvable`, and how many end in a `meeting`.

    The charts sort the meetings `by_step`, without the steps that have none, and `by_cell`, as
    rows of columns. From the frontier method both are None, unless they were asked for.
    """

    rows: int
    cols: int
    method: str
    grids: int
    solvable: int
    meeting: int
    by_step: dict[int, int] | None = field(default=None, hash=False)
    by_cell: tuple[tuple[int, ...], ...] | None = None
    rule: Rule = field(default=BOOK, repr=False)

    __setstate__ = restore_fields

    def __post_init__(self) -> None:
        """Take the rule back as `dataclasses.asdict` or `astuple` gives it."""
        rule: object = self.rule
        if isinstance(rule, dict):
            object.__setattr__(self, "rule", Rule(**rule))
        elif isinstance(rule, tuple | list):
            object.__setattr__(self, "rule", Rule(*rule))

    def _repr_html_(self) -> str:
        totals = {
            msg("Grids"): self.grids,
            msg("Solvable"): self.solvable,
            msg("Meeting"): self.meeting,
        }
        steps = {
            msg("at step {step}", step=step): mazes for step, mazes in (self.by_step or {}).items()
        }
        lines = "".join(
            f"<tr><th>{name}</th><td>{number:,}</td></tr>"
            for name, number in (totals | steps).items()
        )
        rule = "" if self.rule == BOOK else f"<br>{reading(self.rule)}"
        return f"<table><caption>{self.rows} × {self.cols}{rule}</caption>{lines}</table>"


@dataclass(frozen=True, slots=True)
class Part:
    """What one chunk adds to the census. `by_step` starts at step 0; `by_cell` is row by row."""

    grids: int = 0
    solvable: int = 0
    meeting: int = 0
    by_step: tuple[int, ...] = ()
    by_cell: tuple[int, ...] = ()

    def __add__(self, other: Part) -> Part:
        return Part(
            self.grids + other.grids,
            self.solvable + other.solvable,
            self.meeting + other.meeting,
            tuple(map(sum, zip_longest(self.by_step, other.by_step, fillvalue=0))),
            tuple(map(sum, zip_longest(self.by_cell, other.by_cell, fillvalue=0))),
        )
