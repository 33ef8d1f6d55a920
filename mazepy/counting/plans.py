"""Which sizes each method takes, how it cuts them into chunks, and what that will cost."""

from dataclasses import dataclass

from mazepy.errors import MazeError
from mazepy.maze import check_size

METHODS = ("sweep", "frontier")
SWEEP_BY_DEFAULT = 25  # cells
SWEEP_LIMIT = 36  # cells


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
        check_chunk(self, index)
        return 1 / self.chunks


def plan(rows: int, cols: int, method: str | None = None) -> Plan:
    """Plan a count, or refuse a size that is out of reach. This does none of the work."""
    rows, cols = check_size(rows, cols)
    if method is None:
        method = "sweep" if rows * cols <= SWEEP_BY_DEFAULT else "frontier"
    if method not in METHODS:
        raise MazeError(f"the method must be 'sweep' or 'frontier', not {method!r}")
    return _plan_sweep(rows, cols)


def check_chunk(plan: Plan, index: int) -> None:
    """Refuse a chunk number that the plan does not have."""
    if index not in range(plan.chunks):
        raise MazeError(f"the chunks are numbered from 0 to {plan.chunks - 1}, not {index!r}")


def _plan_sweep(rows: int, cols: int) -> Plan:
    cells = rows * cols
    if cells > SWEEP_LIMIT:
        raise MazeError(f"{rows}x{cols} has {cells} cells: the sweep's limit is {SWEEP_LIMIT}")
    chunks = 2 ** min(max(cells - 22, 0), 12)
    return Plan(rows, cols, "sweep", chunks, seconds=1.5e-9 * 2**cells, memory=32 << 20)
