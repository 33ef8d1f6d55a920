"""The page's whole state. Events change it; rendering only reads it."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from app.board.frame import Question
from app.editor import edits
from app.editor.stroke import Stroke, Tool
from app.editor.thin_stroke import ThinStroke
from app.editor.viewport import Pane, Screen, Viewport, lay_out
from app.state.clock import Clock
from app.state.history import Drawing, History, Recipe
from app.state.notice import Action, Notice
from app.state.settings import STEP, Changes, Setting, Settings, Value, whole_number
from app.state.walls import thin_rooms
from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze, check_size
from mazepy.messages import msg
from mazepy.rooms import Rooms, size_in_cells

Part = TypeVar("Part")

SIZE_FIELDS = ("rows", "cols")
# Generated mazes share one place among the recent ones, or a few clicks would push out a drawing.
_GENERATED = "generated"


class Session:
    def __init__(self, maze: Maze, settings: Settings, *, is_untouched: bool = False) -> None:
        self.history = History(Drawing(maze, "" if is_untouched else _new_key()))
        self.settings = settings.changed(STEP, None)
        self.is_untouched = is_untouched  # the board still holds the maze that the page chose
        self.openings = 0  # how many mazes have been opened
        self.entries = 0  # how many entries this session has asked of the browser's history
        self.fields: dict[str, str] = {}  # what was typed or picked in forms, by the field's id
        self.theme = "light"
        self.notice: Notice | None = None
        self.announcement: str | None = None  # for a screen reader; "" is the cursor's cell

        self.tool = Tool()
        self.stroke: Stroke | None = None
        self.cursor = maze.start
        self.shows_cursor = False
        self.hovered: Cell | None = None

        self.screen = Screen(1, 1, 1)
        self.viewport = Viewport()
        self.follows_playback = True
        self.question: Question | None = None
        self.clock = Clock()
        self.links_step = True  # False while the playback is one that a link cannot name

        self._first_step = settings[STEP]
        self._notice_subject: object = None
        self._parts: dict[object, Any] = {}

    @property
    def drawing(self) -> Drawing:
        return self.history.present

    @property
    def maze(self) -> Maze:
        """The maze on the board, with the stroke in progress."""
        return self.stroke.maze if self.stroke else self.drawing.maze

    @property
    def rooms(self) -> Rooms | None:
        """The maze's rooms, if it is shown and edited with thin walls."""
        return thin_rooms(self.drawing.maze, self.settings)

    @property
    def panes(self) -> list[Pane]:
        count = len(self.question.titles) if self.question else 1
        return lay_out(
            self.screen, count, self.maze.rows, self.maze.cols, self.viewport, self.rooms
        )

    @property
    def shared_settings(self) -> Settings:
        """The settings for a link, with the step at which the playback stands still."""
        step = self.clock.wanted if self.links_step and not self.clock.playing else None
        return self.settings.changed(STEP, step if self._first_step is None else self._first_step)

    def part(self, kind: Callable[[], Part]) -> Part:
        """Return the session's one instance of a class, which holds a view's own state."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return cast(Part, self._parts[kind])

    # Choices

    def choose(self, setting: Setting[Value], value: Value) -> None:
        self.settings = self.settings.changed(setting, value)

    def number_in(self, field: str, meaning: str, default: int) -> int:
        """Read a number field, or say what is wrong with it."""
        number = whole_number(self.fields.get(field, str(default)))
        if number is None:
            raise MazeError(msg("{field} must be a whole number", field=meaning))
        return number

    def typed_size(self) -> tuple[int, int]:
        """Return the one size, for resizing and for generating: the maze's, until it is typed.

        It counts rooms while the walls are thin, and otherwise cells.
        """
        shown = self.rooms or self.maze
        rows = self.number_in("rows", msg("rows"), shown.rows)
        cols = self.number_in("cols", msg("columns"), shown.cols)
        check_size(*size_in_cells(rows, cols) if self.rooms else (rows, cols))
        return rows, cols

    def ask(self, question: Question | None) -> None:
        """Note what the board is to answer now. A playback belongs to one question."""
        if question != self.question or self._first_step is not None:
            self.question, self.clock = question, Clock(self._first_step)
            self._first_step = None

    # The maze

    def open(
        self,
        maze: Maze,
        settings: Settings | None = None,
        *,
        recipe: Recipe | None = None,
        is_kept: bool = True,
    ) -> None:
        """Show another maze, whole, as one undo step that takes the settings back too."""
        replaced = self.settings
        if settings is not None:
            self.settings, self._first_step = settings.changed(STEP, None), settings[STEP]
        drawing = Drawing(maze, _GENERATED if recipe else _new_key() if is_kept else "", recipe)
        self._change(drawing, self.settings.changes_to(replaced))
        self.viewport, self.cursor = Viewport(), maze.start
        self.openings += 1
        self._forget_typed_size()

    def offer(self, maze: Maze) -> None:
        """Swap the maze of an untouched page for another of the page's own choosing."""
        if maze != self.drawing.maze:
            self.history.present = Drawing(maze)
            self.viewport, self.cursor, self.hovered = Viewport(), maze.start, None

    def edit(self, maze: Maze) -> None:
        """Replace the maze with a changed one, as one undo step."""
        before = self.drawing
        if maze == before.maze:
            self.stroke = None
            return
        is_same_size = (maze.rows, maze.cols) == (before.maze.rows, before.maze.cols)
        recipe = before.recipe if is_same_size and maze.cells == before.maze.cells else None
        covered = before.covered if is_same_size else b""
        self._change(Drawing(maze, _key_after_edit(before), recipe, covered))

    def clear(self) -> None:
        """Begin a new drawing of this size. The old one stays among the recent mazes."""
        self._change(Drawing(edits.cleared(self.drawing.maze, self.rooms)))

    def invert(self) -> None:
        maze, key = self.drawing.maze, _key_after_edit(self.drawing)
        self._change(Drawing(edits.inverted(maze, self.drawing.covered), key, None, maze.cells))

    def undo(self) -> None:
        if self.stroke:  # in mid-stroke, it is the stroke that is taken back
            self.abandon()
        else:
            self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, move: Callable[[Settings], Settings]) -> None:
        before = self.drawing.maze
        self.stroke, self.settings = None, move(self.settings)
        self._forget_typed_size()
        self._fit_if_resized(before)

    def _change(self, drawing: Drawing, way_back: Changes | None = None) -> None:
        before = self.drawing.maze
        self.stroke, self.is_untouched = None, False
        self.history.push(drawing, way_back)
        self._fit_if_resized(before)

    def _fit_if_resized(self, before: Maze) -> None:
        if (before.rows, before.cols) != (self.maze.rows, self.maze.cols):
            self.viewport, self.cursor = Viewport(), self._inside(*self.cursor)
            self.hovered = None
            self._forget_typed_size()

    def _forget_typed_size(self) -> None:
        for field in SIZE_FIELDS:
            self.fields.pop(field, None)

    # Strokes

    def press(self, cell: Cell, tool: Tool | None = None, carrying: str | None = None) -> None:
        """Begin a stroke, with the chosen tool unless another is given."""
        maze, tool, rooms = self.drawing.maze, tool or self.tool, self.rooms
        if rooms:
            self.stroke = ThinStroke(maze, rooms, tool, cell, carrying)
        else:
            self.stroke = Stroke(maze, tool, cell, carrying)

    def drag(self, cells: Sequence[Cell]) -> None:
        if self.stroke:
            self.stroke.extend(cells)

    def release(self) -> None:
        if self.stroke:
            self.edit(self.stroke.finish())

    def abandon(self) -> None:
        """Drop the stroke in progress."""
        self.stroke = None

    def move_cursor(self, down: int, across: int) -> None:
        """Move the keyboard's cell cursor; a stroke in progress follows it."""
        self.cursor = self._inside(self.cursor[0] + down, self.cursor[1] + across)
        self.drag([self.cursor])

    def _inside(self, row: int, col: int) -> Cell:
        return min(max(row, 0), self.maze.rows - 1), min(max(col, 0), self.maze.cols - 1)

    # The part in view

    def zoom(self, factor: float) -> None:
        """Zoom about the cell cursor if it shows, else about the middle."""
        pane = self.panes[0]
        middle = pane.x + pane.width / 2, pane.y + pane.height / 2
        point = pane.centre_of(self.cursor) if self.shows_cursor else middle
        self.viewport = pane.zoomed(factor, *point)

    def fit(self) -> None:
        self.viewport = Viewport()

    def pan(self, viewport: Viewport) -> None:
        """Move the view by hand, after which it stays put until the playback is used again."""
        self.viewport, self.follows_playback = viewport, False

    # Playback

    def toggle_playback(self) -> None:
        self.clock.toggle()
        self.follows_playback = True

    def step(self, steps: int) -> None:
        self.clock.nudge(steps)
        self.follows_playback = True

    def seek(self, step: int) -> None:
        self.clock.seek(step)
        self.follows_playback = True

    # Notices

    def tell(self, text: str, action: Action | None = None) -> None:
        self._notify(Notice("news", text, action))

    def tell_briefly(self, text: str, action: Action | None = None) -> None:
        self._notify(Notice("brief", text, action))

    def warn(self, text: str, action: Action | None = None) -> None:
        self._notify(Notice("problem", text, action))

    def drop_stale_notice(self) -> None:
        """A notice about another maze, or other settings, is only in the way."""
        if self.notice and self.notice.kind != "brief" and self._notice_subject != self._subject:
            self.notice = None

    def _notify(self, notice: Notice) -> None:
        self.notice, self._notice_subject = notice, self._subject

    @property
    def _subject(self) -> object:
        return self.drawing.maze, self.settings


def _key_after_edit(drawing: Drawing) -> str:
    return _new_key() if drawing.key in ("", _GENERATED) else drawing.key


def _new_key() -> str:
    return os.urandom(6).hex()
