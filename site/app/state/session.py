"""The page's whole state. Events change it; rendering only reads it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, cast

from app.editor import edits
from app.editor.strokes import Stroke, Tool, begin_stroke
from app.frames import Clock, Question
from app.state import walls
from app.state.history import MADE, Drawing, History, Recipe, looked_at
from app.state.settings import (
    CODE_NAME,
    STEP,
    VIEW,
    Changes,
    Setting,
    Settings,
    Value,
    whole_number,
)
from app.state.walls import WALLS
from app.state.work import Document, Work, checksum, program_work
from mazepy.drawing.geometry import tiling_for
from mazepy.drawing.pane import Pane, Screen, Viewport, lay_out
from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze, check_size
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, Point, RoomMaze
from mazepy.rooms.maze import needs_blocks

Part = TypeVar("Part")

SIZE_FIELDS = ("rows", "cols")
_VIEWS_WITH_REDO = ("solve", "meet", "code")


class Action(NamedTuple):
    """A button in a notice."""

    label: str
    run: Callable[[], object]


class Notice(NamedTuple):
    """A brief notice goes by itself; news and problems stay while their subject is on screen."""

    kind: Literal["brief", "news", "problem", "waiting"]
    text: str
    action: Action | None = None


class Session:
    def __init__(self, maze: AnyMaze, settings: Settings, *, is_untouched: bool = False) -> None:
        self.entries = 0  # how many entries this session has asked of the browser's history
        self._settings = Settings()
        self.program = Document()  # what the program in the settings is a revision of
        self._first_step: int | None
        self._take_link(maze, settings)
        self.is_untouched = is_untouched  # the board still holds the maze that the page chose
        self.openings = 0  # how many mazes have been opened
        self.fields: dict[str, str] = {}  # what was typed or picked in forms, by the field's id
        self.theme = "light"
        self.notice: Notice | None = None
        self.announcement: str | None = None  # for a screen reader; "" is the cursor's cell

        self._tool = Tool()
        self.stroke: Stroke[Maze] | Stroke[RoomMaze] | None = None
        self.cursor = self.maze.start
        self.cursor_side = 0  # in a room, the wall that the keys edit
        self.shows_cursor = False
        self.hovered: Cell | None = None

        self.screen = Screen(1, 1, 1)
        self.viewport = Viewport()
        self.follows_playback = True
        self.question: Question | None = None
        self.clock = Clock()
        self.links_step = True  # False while a generator plays back, since a link cannot hold that

        self._notice_subject: object = None
        self._switched: tuple[Drawing, Drawing] | None = None  # rooms, and the grid they came from
        self._parts: dict[object, Any] = {}

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        """New source code is a new program: it overwrites no work, and Back returns from it."""
        source, self._settings = self._settings.texts.get(CODE_NAME), settings
        if settings.texts.get(CODE_NAME) != source:
            self.entries += source is not None
            self.program = Document(self.program_work.revision, origin=self.program.origin)

    @property
    def tool(self) -> Tool:
        """The chosen tool. In a maze of rooms, the wall brush stands in for terrain."""
        is_unusable = self._tool.brush == "terrain" and isinstance(self.drawing.maze, RoomMaze)
        return self._tool._replace(brush="wall") if is_unusable else self._tool

    @property
    def drawing(self) -> Drawing:
        return self.history.present

    @property
    def own_drawing(self) -> Drawing:
        """The drawing that is kept and shared, which a counterexample never is."""
        return self.history.past[-1].drawing if self.drawing.is_counterexample else self.drawing

    @property
    def maze(self) -> AnyMaze:
        """The maze on the board, with the stroke in progress."""
        return self.stroke.maze if self.stroke else self.drawing.maze

    @property
    def blocks(self) -> Maze:
        """The maze as a grid of blocks. Any tiling but the square one is refused."""
        maze = self.maze
        return maze if isinstance(maze, Maze) else walls.in_blocks(maze, self.settings)[0]

    @property
    def panes(self) -> tuple[Pane, ...]:
        count = len(self.question.titles) if self.question else 1
        return lay_out(self.screen, count, tiling_for(self.maze), self.viewport)

    @property
    def shared_settings(self) -> Settings:
        """The settings for a link, with the seed, and the step at which the playback stands."""
        is_linked = self.links_step and not (self.clock.playing or self.drawing.is_counterexample)
        step = self.clock.wanted if is_linked else None
        settings = self.settings.changed(MADE, self.own_drawing.recipe)
        return settings.changed(STEP, step if self._first_step is None else self._first_step)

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
        """Return the size for resizing and for generating: the maze's own, until it is typed."""
        rows = self.number_in("rows", msg("rows"), self.maze.rows)
        return check_size(rows, self.number_in("cols", msg("columns"), self.maze.cols))

    def pick(self, tool: Tool) -> None:
        """Take up a tool. Only blocks have terrain, so that brush turns rooms into blocks."""
        if tool.brush == "terrain":
            self.use_blocks(msg("terrain"))
        self._tool = tool

    def keep_step(self) -> None:
        """Have the next question's playback begin at the step where this one stands."""
        self._first_step = self.clock.step

    def ask(self, question: Question | None) -> None:
        """Note what the board is to answer now. A playback belongs to one question."""
        if question != self.question or self._first_step is not None:
            self.question, self.clock = question, Clock(self._first_step)
            self._first_step = None

    # Documents

    def visit(self, maze: AnyMaze, settings: Settings) -> None:
        """Go to what a link holds, in a new history entry. Back returns from it; Undo does not."""
        self._take_link(maze, settings)
        self.entries += 1
        self.stroke = self.hovered = None
        self.is_untouched = False
        self._show_whole()

    def _take_link(self, maze: AnyMaze, settings: Settings) -> None:
        maze, settings = walls.as_shown(maze, settings)
        self.history = History(looked_at(maze, settings[MADE]))
        self._take_settings(settings)
        program = program_work(maze, settings)
        origin = checksum(program.maze, program.revision) if CODE_NAME in settings.texts else ""
        self.program = Document(program.revision, origin=origin)

    def _take_settings(self, settings: Settings) -> None:
        self.settings = settings.changed(STEP, None).changed(MADE, None)
        self._first_step = settings[STEP]

    @property
    def program_work(self) -> Work:
        return program_work(self.own_drawing.maze, self.settings, self.program.origin)

    def edit_program(self, settings: Settings) -> None:
        """Take the settings with what the user typed. Nothing else changes a program's source."""
        self._settings = settings

    def resume_program(self, key: str, work: Work) -> None:
        """Go on with a stored program, on the maze that is on the board."""
        changes = self.settings.of_the_program().changes_to(work.settings.of_the_program())
        self.settings = self.settings.updated(changes)
        self.program = Document(work.revision, key, work.origin)

    # The maze

    def open(
        self,
        maze: AnyMaze,
        settings: Settings | None = None,
        *,
        recipe: Recipe | None = None,
        document: Document | None = None,
    ) -> None:
        """Put another maze on the board, as one undo step, which also undoes its settings.

        A maze with a recipe has just been generated, and is kept. Any other is only looked at,
        unless it is the `document` of a work.
        """
        way_back = {}
        maze, shown = walls.as_shown(maze, settings or self.settings)
        if settings is not None:
            replaced = self.settings
            self._take_settings(shown)
            way_back = {**self.settings.of_the_maze().changes_to(replaced.of_the_maze())}
            if replaced[VIEW] not in _VIEWS_WITH_REDO:
                way_back.pop(VIEW.name, None)
        document = document or (Document() if recipe else looked_at(maze).document)
        self._change(Drawing(maze, document, recipe), way_back)
        self._show_whole()

    def open_new(self, maze: AnyMaze, recipe: Recipe | None = None) -> None:
        """Open a maze that was generated or read from a file, with thin walls if it suits them."""
        self.open(*walls.as_new(maze, self.settings), recipe=recipe)

    def open_counterexample(self, maze: AnyMaze) -> None:
        """Show a maze that a program failed on. Several in a row are one undo step."""
        if self.drawing.is_counterexample:
            self.undo()
        if maze != self.drawing.maze:
            self._change(looked_at(maze)._replace(is_counterexample=True))
            self._show_whole()

    def _show_whole(self) -> None:
        self.viewport, self.cursor = Viewport(), self.maze.start
        self.openings += 1
        self._forget_typed_size()

    def offer(self, maze: AnyMaze) -> None:
        """Swap the maze of an untouched page for another of the page's own choosing."""
        if maze != self.drawing.maze:
            self.history.present = looked_at(maze)
            self.viewport, self.cursor, self.hovered = Viewport(), maze.start, None

    def edit(self, maze: AnyMaze) -> None:
        """Replace the maze with a changed one, as one undo step."""
        before = self.drawing
        if maze == before.maze:
            self.stroke = None
            return
        is_same_size = tiling_for(maze) == tiling_for(before.maze)
        recipe = before.recipe if is_same_size and _walls(maze) == _walls(before.maze) else None
        covered = before.covered if is_same_size else b""
        self._change(Drawing(maze, before.document, recipe, covered))

    def clear(self) -> None:
        """Begin a new drawing of this size. The old one stays in My work."""
        if (maze := edits.cleared(self.drawing.maze)) != self.drawing.maze:
            self._change(looked_at(maze))

    def resize(self) -> None:
        maze, (rows, cols) = self.maze, self.typed_size()
        if isinstance(maze, Maze):
            self.edit(edits.resized(maze, rows, cols))
        else:
            tiling = maze.tiling.of_size(rows, cols if maze.tiling.has_columns else None)
            walls.check_room_count(tiling)
            self.edit(edits.resized_rooms(maze, tiling))

    def invert(self) -> None:
        maze, drawing = self.blocks, self.drawing
        inverse = edits.inverted(maze, drawing.covered)
        self._change(Drawing(inverse, drawing.document, None, maze.cells))

    def use_blocks(self, needer: str = msg("this")) -> Maze:
        """Show the maze as blocks for something that needs them, or refuse in its name."""
        maze = self.drawing.maze
        if isinstance(maze, RoomMaze):
            if not walls.is_square(maze):
                raise needs_blocks(needer, maze.tiling)
            self._change_form(*walls.in_blocks(maze, self.settings))
            self.tell_briefly(msg("This needs a grid, so the maze is now shown as blocks."))
        return self.blocks

    def choose_walls(self, *, thin: bool) -> None:
        """Switch between blocks and thin walls, for new mazes too."""
        maze, settings = self.drawing.maze, self.settings.changed(WALLS, "" if thin else "blocks")
        if isinstance(maze, RoomMaze) and not thin:
            self._change_form(*walls.in_blocks(maze, settings))
        elif isinstance(maze, Maze) and thin and (shown := walls.in_rooms(maze, settings)):
            self._change_form(*shown)

    def _change_form(self, maze: AnyMaze, settings: Settings) -> None:
        """Show the maze in its other form, as an undo step.

        Rooms cannot show all that a grid can. Then the grid's work is left as it is, and to switch
        back at once returns to that grid.
        """
        before, way_back = self.drawing, settings.changes_to(self.settings)
        drawing = looked_at(maze)
        if isinstance(maze, RoomMaze) and walls.in_blocks(maze, settings)[0] != before.maze:
            self._switched = drawing, before
        elif self._switched and self._switched[0] is before:
            drawing = self._switched[1]
        else:
            document = before.document if before.document.key else drawing.document
            drawing = Drawing(maze, document, before.recipe)
        self.settings = settings
        self._change(drawing, way_back)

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

    def _fit_if_resized(self, before: AnyMaze) -> None:
        if tiling_for(before) != tiling_for(self.maze):
            self.viewport, self.cursor, self.hovered = Viewport(), self.maze.start, None
            self._forget_typed_size()

    def _forget_typed_size(self) -> None:
        for field in SIZE_FIELDS:
            self.fields.pop(field, None)

    # Strokes

    def press(self, point: Point, tool: Tool | None = None, carrying: str | None = None) -> None:
        """Begin a stroke at a point of the maze, with the chosen tool unless another is given."""
        self.stroke = begin_stroke(self.drawing.maze, tool or self.tool, point, carrying)

    def drag(self, points: Sequence[Point]) -> None:
        if self.stroke:
            self.stroke.extend(points)

    def release(self) -> None:
        if self.stroke:
            self.edit(self.stroke.finish())

    def abandon(self) -> None:
        """Drop the stroke in progress."""
        self.stroke = None

    def move_cursor(self, down: int, across: int) -> None:
        """Move the keyboard's cursor by rows and columns; a stroke in progress follows it."""
        tiling, (row, col) = tiling_for(self.maze), self.cursor
        to_row = min(max(row + down, 0), tiling.rows - 1)
        length = tiling.length(to_row)
        col = col * length // tiling.length(row) + across
        self.cursor = to_row, min(max(col, 0), length - 1) if tiling.has_columns else col % length
        self.drag([tiling.centre(self.cursor)])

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
        """Drop a notice that is about an earlier maze, or earlier settings."""
        if self.notice and self.notice.kind != "brief" and self._notice_subject != self._subject:
            self.notice = None

    def _notify(self, notice: Notice) -> None:
        self.notice, self._notice_subject = notice, self._subject

    @property
    def _subject(self) -> object:
        return self.drawing.maze, self.settings


def _walls(maze: AnyMaze) -> bytes:
    """Return what a generator decides: all but the ends and the diagonal steps."""
    return maze.cells + maze.doors if isinstance(maze, RoomMaze) else maze.cells
