"""The preview: a file beside the maze that was read from it, with a control for each guess."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import tau

import js

from app import words
from app.browser import dom
from app.browser.importing.pictures import look_at_picture
from app.browser.page import Page, Panel
from app.browser.panels.maze import size_of
from app.importing import Crop, Incoming, Previewing, Seen, Thumbnail, look_at_file
from app.state.session import Action
from app.state.settings import whole_number
from app.workers.jobs import WorkerError
from mazepy import formats
from mazepy.drawing.scene import COLOURS, GROUND_COLOURS
from mazepy.errors import MazeError, message_of
from mazepy.formats.table import BLANK, COSTS, Role
from mazepy.guessing.decision import note_on_rooms
from mazepy.guessing.request import ReadRequest
from mazepy.guessing.vocabulary import rgb_of
from mazepy.maze import Cell, Maze
from mazepy.messages import msg, paragraph, plural, sentence
from mazepy.rooms import AnyMaze

MOST_QUICK_CHARACTERS = 20_000  # more is read in a worker
_MOST_SYMBOLS = 24
_PRINTABLE = re.compile(rb"[\t\r\n -~]*")
_ROLES = {"wall": msg("Wall"), "floor": msg("Floor"), "start": msg("Start"), "goal": msg("Goal")}
_CROP, _SIZE = ("top", "bottom", "left", "right"), ("rows", "cols")
_SHORTEST_DRAG = 0.03  # of the picture's side; less is a click
_SIDE = 720  # pixels that a canvas aims for
_UNREAD_COLOUR = "#e0309a"  # unlike any ground, and unlike the ends
_CHANNELS = [
    bytes(bytes.fromhex(GROUND_COLOURS[cell][1:])[channel] for cell in sorted(GROUND_COLOURS))
    for channel in range(3)
]
_drawn: dict[str, object] = {}  # what each canvas shows now


class Preview(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._state = page.session.part(Previewing)
        self._asked: ReadRequest | None = None  # of the reading that is under way
        self._opened: tuple[Incoming, AnyMaze] | None = None
        self._anchor: tuple[int, int] | None = None  # where a drag across the picture began
        page.on("preview-dialog", "cancel", lambda _: self._close())
        page.on("preview-form", "submit", lambda event: event.preventDefault())
        page.on_click("preview-cancel", self._close)
        page.on_click("preview-open", self._accept)
        page.on_click("preview-swap", lambda: self._file.swap())
        page.on_click("preview-swap-ends", lambda: self._file.swap_ends())
        page.on_click("preview-reset", lambda: self._file.reset())
        page.on("preview-form", "change", self._changed)
        page.on("preview-maze", "click", self._clicked)
        for kind in ("pointerdown", "pointermove", "pointerup", "pointercancel"):
            page.on("preview-picture", kind, self._dragged)

    @property
    def _file(self) -> Incoming:
        assert self._state.incoming  # the dialog is closed without one
        return self._state.incoming

    async def take(
        self, name: str, data: str | bytes, others: int
    ) -> tuple[str, Callable[[], None]] | None:
        """Open a sure reading, or preview one that is doubtful or leaves something over.

        For what seems to be no maze, return why, and a function that previews it all the same.
        """
        file = Incoming(name, data, await self._look(data, ReadRequest()), others=others)
        self._close()
        if file.seen.rooms:
            self._open(file)
        elif file.seen.is_no_maze or not file.seen.reading:
            return file.seen.problem, partial(self._show, file)
        elif file.seen.problem or file.seen.reading.warnings:
            self._show(file)
        else:
            self._open(file)
        return None

    async def _look(self, data: str | bytes, corrections: ReadRequest) -> Seen:
        if isinstance(data, bytes) and formats.picture_size(data):
            return await self._page.pool.call(look_at_picture, data, corrections)
        if len(data) <= MOST_QUICK_CHARACTERS:  # a short plain text needs no library
            text = data.decode() if isinstance(data, bytes) and _PRINTABLE.fullmatch(data) else data
            if isinstance(text, str) and "<svg" not in text:
                return look_at_file(text, corrections)
        return await self._page.pool.call(look_at_file, data, corrections)

    def _show(self, file: Incoming) -> None:
        self._state.incoming, self._session.notice = file, None

    def _close(self) -> None:
        self._page.tasks.cancel("preview")
        self._state.incoming = self._asked = None

    def _accept(self) -> None:
        self._open(self._file)
        self._close()

    def _open(self, file: Incoming) -> None:
        session, reading = self._session, file.seen.rooms or file.seen.reading
        assert reading
        if self._opened and self._opened[0] is file and self._opened[1] == session.maze:
            session.undo()  # so that opening and adjusting are one step to undo
        session.open_new(reading.maze)
        self._opened = file, session.maze
        if session.question is None:
            self._page.show("solve")
        shown, kind, notes = session.maze, _kind(file.seen), list(reading.notes)
        if shown != reading.maze:  # a grid is shown as rooms, so the notice counts those
            kind = msg("{kind}, {size}", kind=reading.format, size=size_of(shown))
            notes = [note for note in notes if note != note_on_rooms(shown.rows, shown.cols)]
        opened = msg("Opened {file}: {kind}.", file=file.name, kind=kind)
        told = paragraph(opened, *map(sentence, notes), _others(file))
        adjust = Action(msg("Adjust…"), partial(self._show, file))
        session.tell(told, None if file.seen.rooms else adjust)

    # Events

    def _changed(self, event: dom.Event) -> None:
        file, field = self._file, event.target
        name = field.id.removeprefix("preview-")
        if field.name == "preview-end":
            file.placing = field.value
        elif field.hasAttribute("data-symbol"):
            file.assign(field.getAttribute("data-symbol"), COSTS.get(field.value, field.value))
        elif name == "format":
            file.cut(format=field.value, size=None)
        elif name in _SIZE:
            file.cut(size=_numbers(*_SIZE), format="")
        elif name in _CROP:
            file.cut(crop=_numbers(*_CROP))
        elif (end := name.partition("-")[0]) and (cell := _numbers(f"{end}-row", f"{end}-col")):
            file.place(end, (cell[0], cell[1]))

    def _clicked(self, event: dom.Event) -> None:
        file = self._file
        if reading := file.shown.reading:
            maze = reading.maze
            if maze.is_open(cell := _place_at(event, maze.rows, maze.cols)):
                file.place(file.placing, cell)
                file.placing = "goal" if file.placing == "start" else "start"

    def _dragged(self, event: dom.Event) -> None:
        state = self._state
        if not state.incoming or not (picture := state.incoming.shown.picture):
            return
        y, x = _place_at(event, picture.height + 1, picture.width + 1)
        if event.type == "pointerdown":
            event.target.setPointerCapture(event.pointerId)
            self._anchor = y, x
        elif self._anchor:
            top, bottom = sorted((self._anchor[0], y))
            left, right = sorted((self._anchor[1], x))
            state.dragged = top, bottom, left, right
            if event.type != "pointermove":
                length = min((bottom - top) / picture.height, (right - left) / picture.width)
                if length > _SHORTEST_DRAG and event.type == "pointerup":
                    state.incoming.cut(crop=state.dragged)
                self._anchor = state.dragged = None

    # Reading again, and showing the result

    def update(self) -> None:
        file = self._state.incoming
        if file and file.corrections not in (file.read_with, self._asked):
            self._asked = file.corrections
            label = msg("Reading {file}…", file=file.name)
            self._page.tasks.run("preview", label, partial(self._read_again, file, self._asked))

    async def _read_again(self, file: Incoming, corrections: ReadRequest) -> None:
        try:
            file.take(await self._look(file.data, corrections), corrections)
        except (MazeError, WorkerError) as error:
            file.take(file.seen._replace(reading=None, problem=message_of(error)), corrections)
        self._asked = None

    def render(self) -> None:
        dialog, file = dom.by_id("preview-dialog"), self._state.incoming
        if not file:
            dialog.close()
            return
        seen, is_current = file.shown, file.read_with == file.corrections
        reading, problem = file.seen.reading, file.seen.problem
        doubts = filter(None, [problem, *(reading.warnings if reading else ())])
        dom.put_text("preview-doubts", paragraph(*map(sentence, doubts), _others(file)))
        dom.put_attribute(dialog, "data-problem", bool(problem))
        dom.put_attribute(dialog, "aria-busy", None if is_current else "true")
        dom.put("preview-open", disabled=not (is_current and reading))
        opening = msg("Open it anyway") if problem and reading else msg("Open this maze")
        dom.put_text("preview-open", opening)
        dom.put_text("preview-name", file.name)
        dom.put_text("preview-kind", _kind(seen))
        lines = {number for leftover in seen.leftovers for number in leftover.lines}
        dom.fill("preview-text", (seen.text, lines), partial(_marked_text, seen.text, lines))
        dom.put("preview-text", hidden=bool(seen.picture))
        for name in ("picture-frame", "down", "across", "crop"):
            dom.put(f"preview-{name}", hidden=not seen.picture)
        self._render_controls(file, seen)
        box = self._state.dragged or seen.box
        cells = [cell for leftover in seen.leftovers for cell in leftover.cells]
        _draw(seen.picture, box, seen.reading.maze if seen.reading else None, cells)
        if not dialog.open:
            dialog.showModal()

    def _render_controls(self, file: Incoming, seen: Seen) -> None:
        roles = file.roles
        symbols = sorted(seen.counts, key=lambda symbol: -seen.counts[symbol])[:_MOST_SYMBOLS]
        dom.fill("preview-symbols", seen.counts, partial(_symbol_rows, symbols, seen.counts))
        for at, symbol in enumerate(symbols):
            _put_role(dom.by_id("preview-symbols").children.item(at), roles[symbol])
        titles = {"": msg("the likeliest format")} | seen.formats
        options = (dom.make("option", title, value=name) for name, title in titles.items())
        dom.fill("preview-format", titles, lambda: options)
        dom.put("preview-format", value=file.corrections.format)
        dom.put(f"preview-place-{file.placing}", checked=True)
        numbers = dict(zip(_CROP, file.corrections.crop or seen.box or (), strict=False))
        if seen.reading:
            maze, stated = seen.reading.maze, file.corrections
            numbers["rows"], numbers["cols"] = stated.size or (maze.rows, maze.cols)
            numbers["start-row"], numbers["start-col"] = stated.start or maze.start
            numbers["goal-row"], numbers["goal-col"] = stated.goal or maze.goal
        for name, number in numbers.items():
            if not dom.by_id(f"preview-{name}").matches(":focus"):
                dom.put(f"preview-{name}", value=str(number))


def _numbers(*names: str) -> tuple[int, ...] | None:
    numbers = [whole_number(dom.by_id(f"preview-{name}").value) for name in names]
    return None if None in numbers else tuple(number or 0 for number in numbers)


def _marked_text(text: str, numbers: set[int]) -> Iterator[dom.Element]:
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        yield dom.make("mark" if number in numbers else "span", line)


def _kind(seen: Seen) -> str:
    if seen.rooms:
        return msg("a maze of rooms")
    if not seen.reading:
        return ""
    size = words.size(seen.reading.maze.rows, seen.reading.maze.cols)
    return msg("{kind}, {size}", kind=seen.reading.format, size=size)


def _others(file: Incoming) -> str:
    if not file.others:
        return ""
    return plural(
        "{count} more file was left out: one maze opens at a time.",
        "{count} more files were left out: one maze opens at a time.",
        file.others,
    )


def _symbol_rows(symbols: list[str], counts: dict[str, int]) -> Iterator[dom.Element]:
    for at, symbol in enumerate(symbols):
        name = msg("blank") if symbol == BLANK else symbol[:12]
        sample = dom.make("bdi", name, class_="blank" if symbol == BLANK else "symbol")
        if rgb_of(symbol):
            sample.className, sample.style.backgroundColor = "colour", symbol
        radios = (
            dom.make(
                "label",
                dom.make("input", type="radio", name=f"role-{at}", value=role, data_symbol=symbol),
                title,
            )
            for role, title in _ROLES.items()
        )
        costs = (dom.make("option", cost, value=cost) for cost in COSTS)
        cost = dom.make(
            "select",
            dom.make("option", msg("Cost"), value="floor"),
            *costs,
            data_symbol=symbol,
            aria_label=msg("The cost of {symbol}", symbol=name),
        )
        count = dom.make("small", msg("{count:,}", count=counts[symbol]))
        choices = dom.make("fieldset", *radios, class_="segments", aria_label=name)
        yield dom.make("div", sample, count, choices, cost)


def _put_role(row: dom.Element, role: Role) -> None:
    for radio in row.querySelectorAll("input"):
        radio.checked = radio.value == role
    row.querySelector("select").value = str(role) if isinstance(role, int) else "floor"


def _draw(
    picture: Thumbnail | None, box: Crop | None, maze: Maze | None, unread: list[Cell]
) -> None:
    if picture and _drawn.get("picture") != (picture, box):
        _drawn["picture"] = picture, box
        _draw_picture(picture, box)
    dom.put("preview-maze", hidden=maze is None)
    if maze and _drawn.get("maze") is not maze:
        _drawn["maze"] = maze
        _draw_maze(maze, unread)


def _place_at(event: dom.Event, rows: int, cols: int) -> Cell:
    """Return the row and column under the pointer, when its canvas is cut into so many."""
    frame = event.target.getBoundingClientRect()
    row = int((event.clientY - frame.top) / frame.height * rows)
    col = int((event.clientX - frame.left) / frame.width * cols)
    return min(max(row, 0), rows - 1), min(max(col, 0), cols - 1)


def _enlarged(name: str, rgba: bytes | bytearray, cols: int) -> dom.Element:
    """Fill a canvas with pixels, each as large as there is room for, and return its context."""
    rows = len(rgba) // 4 // cols
    small = js.OffscreenCanvas.new(cols, rows)
    image = js.ImageData.new(cols, rows)
    image.data.assign(rgba)
    small.getContext("2d").putImageData(image, 0, 0)
    canvas, scale = dom.by_id(name), max(_SIDE // max(rows, cols), 1)
    canvas.width, canvas.height = cols * scale, rows * scale
    context = canvas.getContext("2d")
    context.imageSmoothingEnabled = False
    context.drawImage(small, 0, 0, canvas.width, canvas.height)
    return context


def _draw_picture(picture: Thumbnail, box: Crop | None) -> None:
    context = _enlarged("preview-picture", picture.rgba, picture.cols)
    if box:
        width, height = context.canvas.width, context.canvas.height
        top, bottom = (y * height / picture.height for y in box[:2])
        left, right = (x * width / picture.width for x in box[2:])
        context.rect(0, 0, width, height)
        context.rect(left, top, right - left, bottom - top)
        context.fillStyle, context.strokeStyle, context.lineWidth = "#80808099", "#2563eb", 4
        context.fill("evenodd")
        context.strokeRect(left, top, right - left, bottom - top)


def _draw_maze(maze: Maze, unread: list[Cell]) -> None:
    """Outline the `unread` cells, where the source holds more than the maze shows."""
    step = -(-max(maze.rows, maze.cols) // (2 * _SIDE)) | 1  # an even step would show only posts
    rows = [
        maze.cells[at : at + maze.cols : step] for at in range(0, len(maze.cells), step * maze.cols)
    ]
    cells = b"".join(rows)
    rgba = bytearray(b"\xff") * (4 * len(cells))
    for channel, table in enumerate(_CHANNELS):
        rgba[channel::4] = cells.translate(table.ljust(256))
    context = _enlarged("preview-maze", rgba, len(rows[0]))
    size = context.canvas.width / maze.cols
    context.strokeStyle, context.lineWidth = _UNREAD_COLOUR, 4
    for row, col in unread:
        context.strokeRect(col * size, row * size, size, size)
    radius = max(0.42 * size, max(context.canvas.width, context.canvas.height) / 45)
    context.font, context.textAlign = f"bold {1.3 * radius}px sans-serif", "center"
    for (row, col), colour, letter in (
        (maze.goal, COLOURS["goal"], "G"),
        (maze.start, COLOURS["start"], "S"),
    ):
        x, y = (col + 0.5) * size, (row + 0.5) * size
        context.beginPath()
        context.arc(x, y, radius, 0, tau)
        context.fillStyle = colour
        context.fill()
        context.fillStyle = "#ffffff"
        context.fillText(letter, x, y + 0.47 * radius)
