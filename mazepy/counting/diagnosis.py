"""Which readings of the rule give a number, and where do they part ways with the book's?"""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count as counting
from numbers import Integral

from mazepy.counting.progress import Progress, ignore, within
from mazepy.counting.running.plans import frontier_limit, may_meet, plan
from mazepy.counting.running.runner import count
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.meeting import BOOK, READINGS, Rule, departures
from mazepy.messages import Message, msg, paragraph, plural

SWEPT_CELLS = 30  # Past this, sweeping under every reading would take many minutes.
LONGEST_SECONDS = 60  # that one frontier count may take
_NUMBER = re.compile(r"\d{1,4000}|\d{1,3}(?:[,._'\s]\d{3}){1,1000}")


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """The `readings` that give a number, the nearest to the book's first.

    Each comes with the smallest maze in which just one of it and the book's has a meeting.
    `near_misses` say what else the number is. `untried` readings are out of reach at this size.
    """

    rows: int
    cols: int
    number: int
    book: int
    readings: tuple[tuple[Rule, Maze | None], ...]
    near_misses: tuple[Message, ...]
    untried: int

    @property
    def fits(self) -> bool:
        return bool(self.readings or self.near_misses)

    @property
    def others(self) -> list[tuple[Rule, Maze]]:
        """The readings to show to someone whose number is not the book's."""
        if self.number == self.book:
            return []
        return [(rule, maze) for rule, maze in self.readings if maze]

    @property
    def plainest(self) -> list[Rule]:
        """Those of the `others` in which every departure from the book is needed."""
        fitting = [rule for rule, _ in self.others]
        return [rule for rule in fitting if not any(_builds_on(rule, other) for other in fitting)]

    def verdict(self) -> str:
        """Sum it up, before the readings are listed."""
        facts = {"number": self.number, "rows": self.rows, "cols": self.cols, "book": self.book}
        if self.number == self.book:
            found = msg(
                "{number:,} is the count for {rows}x{cols} under the book's reading.", **facts
            )
        elif self.readings:
            found = plural(
                "{count} reading of the rule gives {number:,} for {rows}x{cols}. "
                "The book's gives {book:,}.",
                "{count} readings of the rule give {number:,} for {rows}x{cols}. "
                "The book's gives {book:,}.",
                len(self.readings),
                **facts,
            )
        elif self.untried:
            found = msg(
                "No reading that was tried gives {number:,} for {rows}x{cols}. "
                "The book's gives {book:,}.",
                **facts,
            )
        else:
            found = msg(
                "No reading of the rule gives {number:,} for {rows}x{cols}. "
                "The book's gives {book:,}.",
                **facts,
            )
        untried = plural(
            "{count} reading is out of reach at this size: a smaller size tries them all.",
            "{count} readings are out of reach at this size: a smaller size tries them all.",
            self.untried,
        )
        return paragraph(
            found, *self.near_misses, untried if self.untried and self.number != self.book else ""
        )


def _builds_on(rule: Rule, other: Rule) -> bool:
    same = (getattr(rule, name) == getattr(other, name) for name in departures(other))
    return rule != other and all(same)


def diagnose(rows: int, cols: int, number: int, progress: Progress | None = None) -> Diagnosis:
    """Count a size under every reading that is within reach, and compare `number` with them all."""
    planned = plan(rows, cols, workers=1)
    rows, cols = planned.rows, planned.cols
    if not isinstance(number, Integral) or number < 0:
        raise MazeError(msg("a count is a whole number from 0 up, not {given}", given=repr(number)))
    if planned.seconds > LONGEST_SECONDS:
        raise MazeError(
            msg(
                "{rows}x{cols} takes too long to count under many readings: "
                "try your program on a smaller size",
                rows=rows,
                cols=cols,
            )
        )
    solvable, meetings = count_readings(rows, cols, progress or ignore)
    fitting = [rule for rule, found in meetings.items() if found == number]
    mazes = parting_mazes(fitting)
    return Diagnosis(
        rows,
        cols,
        int(number),
        meetings[BOOK],
        tuple((rule, mazes.get(rule)) for rule in fitting),
        () if BOOK in fitting else tuple(_near_misses(rows, cols, number, solvable, meetings)),
        len(READINGS) - len(meetings),
    )


def count_readings(rows: int, cols: int, progress: Progress) -> tuple[int, dict[Rule, int]]:
    """Return the solvable count, and the meeting count of each reading that is within reach."""
    is_swept = rows * cols <= SWEPT_CELLS
    tried = [rule for rule in READINGS if is_swept or not frontier_limit(rows, cols, rule)]
    like = {rule: _plainest_like(rule, rows, cols) for rule in tried if may_meet(rows, cols, rule)}
    counter = _by_sweep if is_swept else _by_frontier
    solvable, found = counter(rows, cols, list(dict.fromkeys([BOOK, *like.values()])), progress)
    return solvable, {rule: found[like[rule]] if rule in like else 0 for rule in tried}


def _plainest_like(rule: Rule, rows: int, cols: int) -> Rule:
    """Return a reading that must give the same count, so that fewer need counting."""
    if rule.hands == ("left", "right"):  # Half a turn swaps the walkers.
        rule = replace(rule, hands=("right", "left"))
    if rule.hands == ("left", "left") and rows == cols:  # A mirror swaps the hands.
        rule = replace(rule, hands=BOOK.hands)
    # Walkers on one colour of the chessboard are never side by side.
    return replace(rule, passing=False) if (rows + cols) % 2 == 0 else rule


def _by_sweep(
    rows: int, cols: int, rules: Iterable[Rule], progress: Progress
) -> tuple[int, dict[Rule, int]]:
    from mazepy.counting.puzzle.sweep import Chunk

    chunks = plan(rows, cols, "sweep", workers=1).chunks
    walks = list(dict.fromkeys(replace(rule, tie="meet") for rule in rules))
    solvable, found = 0, Counter[Rule]()
    for index in range(chunks):
        chunk = Chunk(rows, cols, index, chunks)
        solvable += chunk.solvable
        for done, rule in enumerate(walks, 1):
            meetings = chunk.meetings_by_tie(rule)
            found.update({rule: meetings["meet"], replace(rule, tie="miss"): meetings["miss"]})
            progress((index + done / len(walks)) / chunks)
    return solvable, found


def _by_frontier(
    rows: int, cols: int, rules: list[Rule], progress: Progress
) -> tuple[int, dict[Rule, int]]:
    found: dict[Rule, int] = {}
    for done, rule in enumerate(rules):
        report = within(progress, done / len(rules), (done + 1) / len(rules))
        census = count(rows, cols, "frontier", rule=rule, progress=report)
        found[rule] = census.meeting
    return census.solvable, found


def _near_misses(
    rows: int, cols: int, number: int, solvable: int, meetings: dict[Rule, int]
) -> Iterator[Message]:
    # A grid flipped over its diagonal has walkers of the other hand.
    left_handed = [
        rule
        for rule, found in meetings.items()
        if found == number and rule.hands == ("left", "left")
    ]
    if rows != cols and any(
        meetings[replace(rule, hands=BOOK.hands)] != number for rule in left_handed
    ):
        yield msg(
            "It is what right-handed walkers give for {cols}x{rows}: "
            "rows and columns may be swapped.",
            rows=rows,
            cols=cols,
        )
    if number == solvable:
        yield msg("It is the number of solvable grids, whether the walkers meet or not.")
    elif number == solvable - meetings[BOOK]:
        yield msg("It is the number of solvable grids in which the walkers miss each other.")
    elif number in (2 ** (rows * cols), 2 ** (rows * cols) // 4):
        yield msg("It is the number of all grids, or of those with both ends open.")


def parting_mazes(rules: Iterable[Rule]) -> dict[Rule, Maze]:
    """Find the smallest maze in which just one of each reading and the book's has a meeting."""
    from mazepy.counting.puzzle.sweep import Chunk

    left, found = [rule for rule in rules if rule != BOOK], dict[Rule, Maze]()
    sizes = ((rows, n // rows) for n in counting(2) for rows in range(1, n + 1) if n % rows == 0)
    while left:
        size = next(sizes)
        partings = Chunk(*size, 0, 1).partings([rule for rule in left if may_meet(*size, rule)])
        found.update(partings)
        left = [rule for rule in left if rule not in found]
    return found


def read_number(text: str) -> int:
    """Read a count as people write one: 660148, or with its digits in groups of three."""
    if not _NUMBER.fullmatch(text := text.strip()):
        raise MazeError(
            msg(
                "write the count as a whole number, such as 660148, not {given}",
                given=reprlib.repr(text),
            )
        )
    return int(re.sub(r"\D", "", text))
