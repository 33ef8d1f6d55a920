"""How far the frontier method reaches, and what counts were measured to cost."""

import sys
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.meeting import Rule
from mazepy.messages import msg

BASE_BYTES = 60 << 20  # Python, NumPy and a chunk of the sweep
SMALL_BYTES = 200 << 20  # Less than this is taken to be at hand.


class Cost(NamedTuple):
    seconds: float
    memory: int


class Sharing(NamedTuple):
    """Into how many shares a stage is cut, and the bytes in a worker and between the stages."""

    shares: int
    memory: int = 0
    stored: int = 0


class _Width(NamedTuple):
    """The limits for one shorter side. The costs are of the totals, each question in one chunk."""

    longest: int
    longest_with_charts: int
    square_seconds: float
    longest_seconds: float
    square_megabytes: int
    longest_megabytes: int


_WIDTHS = {
    1: _Width(4096, 1000, 0.002, 3, 0, 20),
    2: _Width(1000, 100, 0.01, 3, 0, 20),
    3: _Width(500, 50, 0.02, 5, 0, 30),
    4: _Width(200, 30, 0.05, 5, 0, 50),
    5: _Width(100, 20, 0.1, 15, 1, 100),
    6: _Width(60, 14, 0.25, 25, 5, 200),
    7: _Width(40, 11, 0.7, 60, 20, 400),
    8: _Width(20, 10, 2.5, 40, 70, 400),
    9: _Width(12, 9, 11, 20, 280, 200),
    10: _Width(10, 0, 120, 0, 1000, 0),
    11: _Width(11, 0, 900, 0, 5000, 0),
    12: _Width(12, 0, 4500, 0, 36000, 0),
}
_QUESTION_SHARES = {"solvable": 0.07, "meetings": 0.38, "repeats": 0.55}  # of the time
_MEASURE_FACTORS = {None: 1, "step": 3, "cell": 1.5}
_SHARINGS = {  # by the shorter side. Checkpoints depend on the shares.
    7: Sharing(4, 300 << 20, 400 << 20),
    8: Sharing(4, 300 << 20, 400 << 20),
    9: Sharing(8, 300 << 20, 400 << 20),
    10: Sharing(8, 500 << 20, 400 << 20),
    11: Sharing(32, 1500 << 20, 4 << 30),
    12: Sharing(64, 4 << 30, 30 << 30),
}


def check_reach(rows: int, cols: int, charts: bool) -> None:
    """Refuse a size that is past the frontier method's limits."""
    short, long = sorted((rows, cols))
    limits = {side: w.longest_with_charts if charts else w.longest for side, w in _WIDTHS.items()}
    if not limits.get(short):
        widest = max(side for side, longest in limits.items() if longest)
        why = msg("the shorter side's limit is {limit}", limit=widest)
    elif long > limits[short]:
        why = msg(
            "with a shorter side of {side}, the longer side's limit is {limit}",
            side=short,
            limit=limits[short],
        )
    else:
        return
    if charts:
        raise MazeError(
            msg("charts of {rows}x{cols} are out of reach: {why}", rows=rows, cols=cols, why=why)
        )
    raise MazeError(msg("{rows}x{cols} is out of reach: {why}", rows=rows, cols=cols, why=why))


def sharing(rows: int, cols: int) -> Sharing:
    return _SHARINGS.get(min(rows, cols), Sharing(1))


def sweep_seconds(cells: int, rule: Rule) -> float:
    return 1.5e-9 * 2.0**cells * (1 if rule.hands[0] == rule.hands[1] else 1.7)


def frontier_cost(rows: int, cols: int, question: str, measure: str | None) -> Cost:
    """Estimate one question."""
    short, long = sorted((rows, cols))
    width = _WIDTHS[short]
    seconds, megabytes = width.square_seconds * long / short, width.square_megabytes * long / short
    if question == "solvable":
        return Cost(seconds * _QUESTION_SHARES[question], int(megabytes / 8) << 20)
    # In a longer grid the balances range more widely, and the numbers have more digits.
    stretch = (long - short) / max(width.longest - short, 1)
    seconds += width.longest_seconds * stretch**3
    megabytes += width.longest_megabytes * stretch**2
    scale = _MEASURE_FACTORS[measure]
    return Cost(seconds * scale * _QUESTION_SHARES[question], int(megabytes * scale) << 20)


def workers_that_fit(rows: int, cols: int, memory: int, wanted: int) -> int:
    """Return how many workers of this size the memory at hand holds. Refuse if it holds none."""
    if memory * wanted <= SMALL_BYTES or sys.platform == "emscripten":
        return wanted
    from mazepy.counting.running.machine import spare_memory

    if memory > (spare := spare_memory()):
        raise MazeError(
            msg(
                "{rows}x{cols} needs about {needed:.1f} GB of memory, and {spare:.1f} GB is free",
                rows=rows,
                cols=cols,
                needed=memory / 2**30,
                spare=spare / 2**30,
            )
        )
    return min(wanted, spare // memory)
