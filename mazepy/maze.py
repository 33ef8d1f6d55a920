"""The maze: an immutable rectangle of walls and floor, with a start and a goal."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mazepy.errors import MazeError, MazeWarning, read_only
from mazepy.messages import msg, plural

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

    Table = Sequence[Sequence[Any]] | NDArray[Any]

Cell = tuple[int, int]  # (row, column), from zero, at the top left
Flat = TypeVar("Flat", bound=Sequence[Any])

MAX_SIDE = 4096
WALL = 0
FLOOR = 1
MAX_COST = 9

# Tables for `cells.translate`. Both drop the costs.
WITHOUT_COSTS = bytes([WALL] + [FLOOR] * 255)
INVERTED = bytes([FLOOR] + [WALL] * 255)

# Up, left, right, down, then the diagonals: the order in which solvers try their steps.
DIRECTIONS: tuple[Cell, ...] = (
    *((-1, 0), (0, -1), (0, 1), (1, 0)),
    *((-1, -1), (-1, 1), (1, -1), (1, 1)),
)

_CELL_NAMES = {"start": msg("the start"), "goal": msg("the goal"), "cell": msg("the cell")}
_CELL_VALUES = bytes(range(MAX_COST + 1))


@read_only
@dataclass(frozen=True, slots=True)
class Maze:
    """A grid maze. It is a value: equal mazes hash alike, and an edit makes a new one.

    `cells` holds a byte for each cell, row by row: 0 is a wall, and 1 to 9 is the cost of
    stepping onto an open cell. Either end may be a wall; there is then no route. With
    `diagonal`, solvers may also step diagonally, where both cells beside the step are open.
    """

    rows: int
    cols: int
    cells: bytes = field(repr=False)
    start: Cell
    goal: Cell
    diagonal: bool = False

    def __post_init__(self) -> None:
        rows, cols = check_size(self.rows, self.cols)
        if not isinstance(self.cells, bytes | bytearray) or len(self.cells) != rows * cols:
            raise MazeError(
                msg(
                    "the cells of a {rows}x{cols} maze must be {size} bytes",
                    rows=rows,
                    cols=cols,
                    size=rows * cols,
                )
            )
        if stray := self.cells.translate(None, _CELL_VALUES):
            raise MazeError(
                msg("a cell must be 0 (wall) or a cost from 1 to 9, not {given}", given=stray[0])
            )
        plain_values = {
            "rows": rows,
            "cols": cols,
            "cells": bytes(self.cells),
            "start": check_cell("start", self.start, rows, cols),
            "goal": check_cell("goal", self.goal, rows, cols),
            "diagonal": bool(self.diagonal),
        }
        for name, value in plain_values.items():
            object.__setattr__(self, name, value)

    @classmethod
    def from_array(
        cls,
        array: Table,
        wall: object = 1,
        *,
        start: Cell | None = None,
        goal: Cell | None = None,
        costs: Table | None = None,
        diagonal: bool = False,
    ) -> Maze:
        """Build a maze from nested lists or an ndarray: `wall` is a wall, all else is open.

        The ends default to the corners. `costs`, of the same shape, gives open cells a cost.
        """
        array, costs = _as_rows(array), _as_rows(costs)
        rows, cols = _shape(array)
        if not isinstance(wall, Hashable) or isinstance(array[0][0], str) != isinstance(wall, str):
            raise MazeError(
                msg(
                    "no cell like {cell} can be {wall}: name it, as in wall='#'",
                    cell=repr(array[0][0]),
                    wall=repr(wall),
                )
            )
        cells = b"".join(_open_cells(_plain(row), wall) for row in array)
        if WALL not in cells and any(
            value != array[0][0] for row in array for value in _plain(row)
        ):
            doubt = msg(
                "the cells differ but none is {wall}, so there is no wall; name it with wall=",
                wall=repr(wall),
            )
            warnings.warn(doubt, MazeWarning, stacklevel=2)
        if costs is not None:
            if _shape(costs) != (rows, cols):
                raise MazeError(
                    msg("the costs must have the maze's shape, {rows}x{cols}", rows=rows, cols=cols)
                )
            cells = bytes(map(_priced, cells, chain.from_iterable(map(_plain, costs))))
        maze = cls(rows, cols, cells, (0, 0), (rows - 1, cols - 1), diagonal)
        return with_named_ends(maze, start, goal)

    def to_array(self, wall: int = 1) -> NDArray[np.int_]:
        """Return a new array with `wall` for walls and 0 for floor (1 when `wall` is 0)."""
        import numpy as np

        if not isinstance(wall, int | np.integer):
            raise MazeError(
                msg("the value for a wall must be a whole number, not {given}", given=repr(wall))
            )
        cells = np.frombuffer(self.cells, np.uint8).reshape(self.rows, self.cols)
        return np.where(cells == WALL, wall, int(wall == 0))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError(msg("a Maze cannot become an array without a copy"))
        return self.to_array() if dtype is None else self.to_array().astype(dtype)

    def cost(self, cell: Cell) -> int:
        """Return the cost of stepping onto `cell`; 0 for a wall, or anywhere outside."""
        row, col = as_cell("cell", cell)
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return self.cells[row * self.cols + col] if inside else WALL

    def is_open(self, cell: Cell) -> bool:
        """Tell whether `cell` is inside the maze and not a wall."""
        return self.cost(cell) != WALL

    def neighbors(self, cell: Cell) -> list[Cell]:
        """Return the open cells one step from `cell`: up, left, right, down, then any diagonals.

        No step leads out of a wall, or cuts the corner of one.
        """
        row, col = as_cell("cell", cell)
        rows, cols, cells = self.rows, self.cols, self.cells
        if not (0 <= row < rows and 0 <= col < cols and cells[row * cols + col]):
            return []
        found = []
        for down, across in DIRECTIONS if self.diagonal else DIRECTIONS[:4]:
            r, c = row + down, col + across
            inside = 0 <= r < rows and 0 <= c < cols
            if inside and cells[r * cols + c] and cells[r * cols + col] and cells[row * cols + c]:
                found.append((r, c))
        return found


def check_maze(maze: object) -> Maze:
    if not isinstance(maze, Maze):
        kind = type(maze).__name__
        raise MazeError(
            msg("expected a Maze, not {kind}: use Maze.from_array, load or loads", kind=kind)
        )
    return maze


def check_size(rows: int, cols: int) -> tuple[int, int]:
    """Return the size as plain integers, or refuse it. Call this before allocating."""
    try:
        rows, cols = operator.index(rows), operator.index(cols)
    except TypeError:
        raise MazeError(
            msg(
                "a size is two whole numbers, not {rows} and {cols}",
                rows=repr(rows),
                cols=repr(cols),
            )
        ) from None
    if rows < 1 or cols < 1:
        raise MazeError(
            msg(
                "a maze needs at least one row and one column, not {rows}x{cols}",
                rows=rows,
                cols=cols,
            )
        )
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise MazeError(
            msg(
                "{rows}x{cols} is too large: the limit is {side}x{side}",
                rows=rows,
                cols=cols,
                side=MAX_SIDE,
            )
        )
    return rows, cols


def check_cell(name: str, cell: Cell, rows: int, cols: int) -> Cell:
    """Return `cell` as a tuple of plain integers, or refuse it if it is outside the grid."""
    row, col = as_cell(name, cell)
    if not (0 <= row < rows and 0 <= col < cols):
        raise MazeError(
            msg(
                "{name} {cell} is outside the {rows}x{cols} maze",
                name=_CELL_NAMES[name],
                cell=(row, col),
                rows=rows,
                cols=cols,
            )
        )
    return row, col


def with_named_ends(maze: Maze, start: Cell | None, goal: Cell | None) -> Maze:
    """Move the ends to cells that the user named, which must be open."""

    def checked(name: str, cell: Cell) -> Cell:
        cell = check_cell(name, cell, maze.rows, maze.cols)
        if not maze.is_open(cell):
            raise MazeError(msg("{name} {cell} is a wall", name=_CELL_NAMES[name], cell=cell))
        return cell

    moved = copy(maze)  # `replace` would check every cell again
    for name, cell in (("start", start), ("goal", goal)):
        if cell is not None:
            object.__setattr__(moved, name, checked(name, cell))
    return moved


def has_terrain(maze: Maze) -> bool:
    """Tell whether any open cell costs more than 1."""
    return any(cost in maze.cells for cost in range(FLOOR + 1, MAX_COST + 1))


def is_plain(maze: Maze) -> bool:
    """Tell whether every step costs 1, so that a route's cost is its number of steps."""
    return not maze.diagonal and not has_terrain(maze)


def of_drawing(rows: Sequence[str]) -> Maze:
    """Make a maze from rows of `#`, `.`, costs, S and G. It is for our own code: no checks."""
    symbols, cols = "".join(rows), len(rows[0])
    values = {"#": WALL} | {str(cost): cost for cost in range(FLOOR, MAX_COST + 1)}
    start, goal = (divmod(symbols.index(end), cols) for end in "SG")
    return Maze(len(rows), cols, bytes(values.get(each, FLOOR) for each in symbols), start, goal)


def split_rows(flat: Flat, cols: int) -> list[Flat]:
    return [cast(Flat, flat[at : at + cols]) for at in range(0, len(flat), cols)]


def bordered(maze: Maze) -> bytes:
    """Return the cells inside a ring of wall, so that no step needs a bounds check.

    The result is `cols + 2` wide, and (row, col) is at `(row + 1) * (cols + 2) + col + 1`.
    """
    rim = bytes(maze.cols + 3)
    return rim + b"\0\0".join(split_rows(maze.cells, maze.cols)) + rim


def as_cell(name: str, cell: Cell) -> Cell:
    try:
        row, col = map(operator.index, cell)  # a small NumPy integer would overflow
    except (TypeError, ValueError):
        raise MazeError(
            msg(
                "{name} must be (row, column), not {given}",
                name=_CELL_NAMES[name],
                given=repr(cell),
            )
        ) from None
    return row, col


def _as_rows(table: Any) -> Any:
    """Turn a DataFrame, a matrix and the like into a plain array, whose items are its rows."""
    if not hasattr(table, "__array__"):
        return table
    import numpy as np

    return np.asarray(table)


def _shape(table: Table) -> tuple[int, int]:
    if isinstance(table, str):
        raise MazeError(msg("a maze array is rows of cells, not text: read text with mazepy.loads"))
    try:
        rows, cols = check_size(len(table), len(table[0]) if len(table) else 0)
        widths = [len(row) for row in table]
    except (TypeError, KeyError):
        raise MazeError(msg("a maze array must have two dimensions: rows of cells")) from None
    for row, width in enumerate(widths):
        if width != cols:
            raise MazeError(
                plural(
                    "row {row} has {count} cell, but row 0 has {cols}",
                    "row {row} has {count} cells, but row 0 has {cols}",
                    width,
                    row=row,
                    cols=cols,
                )
            )
    if hasattr(table[0][0], "__len__") and not isinstance(table[0][0], str):
        raise MazeError(msg("a maze array must have two dimensions, and this one has more"))
    return rows, cols


def _plain(row: Any) -> Any:
    """Turn a NumPy row into a list, which is many times faster to loop over."""
    return row.tolist() if hasattr(row, "tolist") else row


def _open_cells(row: Sequence[object], wall: object) -> bytes:
    if wall != wall:  # NaN equals nothing, not even itself
        return bytes([bool(value == value) for value in row])
    return bytes([bool(value != wall) for value in row])


def _priced(cell: int, cost: Any) -> int:
    if cell != WALL and cost not in range(FLOOR, MAX_COST + 1):
        raise MazeError(
            msg("a cost must be a whole number from 1 to 9, not {given}", given=repr(cost))
        )
    return cell and int(cost)
