"""Which sizes each method takes, how it cuts them into chunks, and what that will cost."""

from dataclasses import dataclass
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.messages import msg

METHODS = ("sweep", "frontier")
SWEEP_BY_DEFAULT = 25  # cells
SWEEP_LIMIT = 36  # cells


class _Width(NamedTuple):
    """The frontier method's limit for one shorter side, and what it was measured to cost."""

    longest: int
    square_seconds: float
    longest_seconds: float
    square_megabytes: int
    longest_megabytes: int


_WIDTHS = {
    1: _Width(4096, 0.00005, 0.5, 0, 5),
    2: _Width(1000, 0.001, 0.5, 0, 5),
    3: _Width(500, 0.005, 2, 0, 10),
    4: _Width(200, 0.02, 1.5, 0, 20),
    5: _Width(100, 0.06, 10, 1, 280),
    6: _Width(60, 0.17, 20, 10, 750),
    7: _Width(40, 0.65, 50, 30, 1900),
    8: _Width(20, 2.8, 24, 150, 1500),
    9: _Width(12, 15, 30, 660, 1000),
    10: _Width(10, 110, 0, 3900, 0),
}
_QUESTION_SHARES = (0.04, 0.41, 0.55)  # of the time: solvable, meetings, repeats
_BASE_MEGABYTES = 40


@dataclass(frozen=True, slots=True)
class Plan:
    """A count, cut into `chunks` that can run anywhere and in any order.

    `seconds` is a rough time for them all on one desktop core, `memory` the bytes that one needs.
    """

    rows: int
    cols: int
    method: str
    chunks: int
    seconds: float
    memory: int

    def weight(self, index: int) -> float:
        """Return a chunk's share of the work. The shares add up to 1."""
        index = check_chunk(self, index)
        if self.method == "frontier" and self.chunks > 1:
            return _QUESTION_SHARES[index]
        return 1 / self.chunks


def plan(rows: int, cols: int, method: str | None = None) -> Plan:
    """Plan a count, or refuse a size that is out of reach. This does none of the work."""
    rows, cols = check_size(rows, cols)
    if method is None:
        method = "sweep" if rows * cols <= SWEEP_BY_DEFAULT else "frontier"
    if method not in METHODS:
        raise MazeError(
            msg("the method must be 'sweep' or 'frontier', not {given}", given=repr(method))
        )
    return _plan_sweep(rows, cols) if method == "sweep" else _plan_frontier(rows, cols)


def check_chunk(plan: Plan, index: int) -> int:
    """Return a chunk's number as a plain integer, or refuse it if the plan has no such chunk."""
    if index not in range(plan.chunks):
        raise MazeError(
            msg(
                "the chunks are numbered from 0 to {last}, not {given}",
                last=plan.chunks - 1,
                given=repr(index),
            )
        )
    return int(index)


def _plan_sweep(rows: int, cols: int) -> Plan:
    cells = rows * cols
    if cells > SWEEP_LIMIT:
        raise MazeError(
            msg(
                "{rows}x{cols} has {cells} cells: the sweep's limit is {limit}",
                rows=rows,
                cols=cols,
                cells=cells,
                limit=SWEEP_LIMIT,
            )
        )
    chunks = 2 ** min(max(cells - 22, 0), 12)
    return Plan(
        rows, cols, "sweep", chunks, seconds=1.8e-9 * 2**cells, memory=_BASE_MEGABYTES << 20
    )


def _plan_frontier(rows: int, cols: int) -> Plan:
    short, long = sorted((rows, cols))
    if (width := _WIDTHS.get(short)) is None:
        widest = max(_WIDTHS)
        raise MazeError(
            msg(
                "{rows}x{cols} is out of reach: the shorter side's limit is {limit}",
                rows=rows,
                cols=cols,
                limit=widest,
            )
        )
    if long > width.longest:
        limit = msg(
            "with a shorter side of {side}, the longer side's limit is {limit}",
            side=short,
            limit=width.longest,
        )
        raise MazeError(
            msg("{rows}x{cols} is out of reach: {why}", rows=rows, cols=cols, why=limit)
        )
    seconds, megabytes = width.square_seconds * long / short, width.square_megabytes * long / short
    if (rows + cols) % 2:  # The walkers are always on opposite colours of the chessboard.
        chunks, seconds, megabytes = 1, seconds * _QUESTION_SHARES[0], megabytes / 5
    else:  # In a longer grid the balances range more widely, and the numbers have more digits.
        chunks, stretch = len(_QUESTION_SHARES), (long - short) / max(width.longest - short, 1)
        seconds += width.longest_seconds * stretch**3
        megabytes += width.longest_megabytes * stretch**2
    return Plan(rows, cols, "frontier", chunks, seconds, int(_BASE_MEGABYTES + megabytes) << 20)
