"""What every reader makes: cells, and whatever the file says about the ends."""

from dataclasses import dataclass, field

from mazepy.maze import WALL, Cell, Maze


@dataclass(slots=True)
class Draft:
    """A maze before `--invert` is applied and its ends are settled."""

    format: str
    rows: int
    cols: int
    cells: bytes
    starts: list[Cell] = field(default_factory=list)
    goals: list[Cell] = field(default_factory=list)
    # Where the ends came from. Marked cells stay open when the maze is inverted.
    ends_from: str = "the marks in the file"
    marked: bool = True
    diagonal: bool = False
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Guesses that an option settles: each is a warning unless that option was given.
    wall_doubt: str = ""
    ends_doubt: str = ""

    def state_ends(self, start: Cell | None, goal: Cell | None, source: str) -> None:
        """Take ends that the file gives as coordinates, in place of any marks."""
        self.starts = self.starts if start is None else [start]
        self.goals = self.goals if goal is None else [goal]
        self.ends_from, self.marked = source, False

    def is_open(self, cell: Cell) -> bool:
        return self.cells[cell[0] * self.cols + cell[1]] != WALL


def draft_of(maze: Maze, format: str) -> Draft:
    """Wrap a maze that was stored whole, so that nothing is left to guess."""
    draft = Draft(format, maze.rows, maze.cols, maze.cells, diagonal=maze.diagonal)
    draft.state_ends(maze.start, maze.goal, f"the {format}")
    return draft


def rim(rows: int, cols: int) -> list[int]:
    """Return the flat index of each cell on the border, clockwise from the top left."""
    size = rows * cols
    if rows == 1 or cols == 1:
        return list(range(size))
    return [
        *range(cols - 1),
        *range(cols - 1, size - 1, cols),
        *range(size - 1, size - cols, -1),
        *range(size - cols, 0, -cols),
    ]
