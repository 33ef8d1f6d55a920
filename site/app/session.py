"""Everything that the user has drawn and chosen. Events change it; rendering only reads it."""

from collections.abc import Sequence

from app.editor.history import History
from app.editor.stroke import Stroke, Tool
from app.editor.viewport import Viewport
from app.settings import Settings
from app.show.clock import Clock
from app.show.shot import Question
from mazepy.maze import Cell, Maze


class Session:
    def __init__(self, maze: Maze, settings: Settings) -> None:
        self.history = History(maze)
        self.settings = settings
        self.tool = Tool()
        self.stroke: Stroke | None = None
        self.viewport = Viewport()
        self.cursor = maze.start
        self.clock = Clock()
        self._question = self.question

    @property
    def maze(self) -> Maze:
        """The maze on the board, with the stroke in progress."""
        return self.stroke.maze if self.stroke else self.history.present

    @property
    def question(self) -> Question:
        solvers = () if self.settings.view == "meet" else self.settings.solvers
        return Question(self.maze, solvers, self.settings.hands)

    @property
    def topic(self) -> object:
        """What the user is looking at. When it changes, a message about it is only in the way."""
        return self.history.present, self.settings.view, self.settings.solvers

    def choose(self, **choices: object) -> None:
        """Change some settings."""
        self.settings = self.settings._replace(**choices)  # type: ignore[arg-type]
        self._settle()

    def edit(self, maze: Maze) -> None:
        """Replace the maze, as one undo step."""
        self.stroke = None
        self.history.push(maze)
        self._settle()

    def open(self, maze: Maze, settings: Settings | None = None) -> None:
        """Show another maze, whole. This too can be undone."""
        if settings and settings.view != "count":  # what is being counted is no part of a maze
            settings = settings._replace(size=self.settings.size, method=self.settings.method)
        self.settings = settings or self.settings
        self.viewport, self.cursor = Viewport(), maze.start
        self.edit(maze)

    def undo(self) -> None:
        if not self.stroke:  # in mid-stroke, it is the stroke that is taken back
            self.history.undo()
        self.abandon()

    def redo(self) -> None:
        self.history.redo()
        self.abandon()

    def press(self, cell: Cell, brush: str | None = None) -> None:
        """Begin a stroke, with the chosen brush unless another is given."""
        tool = self.tool._replace(brush=brush or self.tool.brush)
        self.stroke = Stroke(self.history.present, tool, cell)
        self._settle()

    def drag(self, cells: Sequence[Cell]) -> None:
        if self.stroke:
            self.stroke.extend(cells)
            self._settle()

    def release(self) -> None:
        if self.stroke:
            self.edit(self.stroke.finish())

    def abandon(self) -> None:
        """Drop the stroke in progress."""
        self.stroke = None
        self._settle()

    def move_cursor(self, down: int, across: int) -> None:
        """Move the keyboard's cell cursor; a stroke in progress follows it."""
        self.cursor = self._inside(self.cursor[0] + down, self.cursor[1] + across)
        self.drag([self.cursor])

    def _inside(self, row: int, col: int) -> Cell:
        return min(max(row, 0), self.maze.rows - 1), min(max(col, 0), self.maze.cols - 1)

    def _settle(self) -> None:
        """Reset what belonged to the last question: its playback, and its zoom at another size."""
        before, self._question = self._question, self.question
        if self._question != before:
            self.clock = Clock()
        if (before.maze.rows, before.maze.cols) != (self.maze.rows, self.maze.cols):
            self.viewport, self.cursor = Viewport(), self._inside(*self.cursor)
