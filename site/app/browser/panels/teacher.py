"""The form in which a teacher makes an assignment. It is loaded when it is first asked for."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from pyodide.ffi import JsException

from app import words
from app.browser import device, dom
from app.browser.location import site_address
from app.browser.page import Page, Panel
from app.browser.panels.fields import (
    add_rule_fields,
    box,
    labelled,
    menu,
    render_rule_fields,
    show_in,
    text_of,
)
from app.state.address import Address, resolve
from app.state.walls import is_square
from app.views.code import drafts
from app.views.code.calling import has_large_maze
from app.views.code.choices import CODE
from app.views.titles import titles
from app.workers.jobs import Work, WorkerError
from mazepy import formats
from mazepy.assignments import COURSE, OWN_TASK, AssignmentPart, doubts, file
from mazepy.checking.tasks import TASKS, UNNAMED
from mazepy.errors import MazeError, message_of
from mazepy.formats.link import LONGEST_PRACTICAL
from mazepy.generators import GENERATORS
from mazepy.messages import msg, paragraph, sentence
from mazepy.search import SOLVERS

_SOURCES = {
    "trials": msg("The standard trials"),
    "generated": msg("Generated mazes"),
    "own": msg("Mazes from the board"),
}
_NEW = "new"
_OPENING, _GIVING = "open assignment", "give assignment"  # kinds of task


@cache
def teacher_of(page: Page) -> "Teacher":
    page.panels.append(teacher := Teacher(page))
    return teacher


class Teacher(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._dialog = page, dom.by_id("teacher-dialog")
        self._draft = draft = drafts.Draft(page.works)
        self._status, self._is_problem = "", False
        self._stored: dict[str, str] = {}  # titles by key
        self._has_begun = self._shows_banner = False
        add_rule_fields("teacher-rule")
        dom.add_options("teacher-task", ((name, name) for name in TASKS if name not in UNNAMED))
        dom.add_options("teacher-course", COURSE.items())
        self._on("teacher-words", "input", self._changed)
        self._on("teacher-rules", "change", self._changed)
        self._on("teacher-parts", "change", lambda event: self._change_part(event.target))
        self._on("teacher-parts", "click", self._part_clicked)
        self._on("teacher-start", "change", lambda event: self._start_from(event.target.value))
        self._on("teacher-open", "change", self._picked)
        self._on("teacher-add", "click", lambda _: draft.add_part())
        self._on("teacher-undo", "click", lambda _: draft.undo())
        self._on("teacher-take", "click", lambda _: self._take_starter())
        self._on("teacher-try", "click", lambda _: self._try())
        self._on("teacher-link", "click", lambda _: self._run(msg("Copying…"), self._copy))
        self._on("teacher-save", "click", lambda _: self._run(msg("Saving…"), self._save))
        page.on_click("teacher-close", lambda: self._dialog.close())
        page.on_click("code-draft-hide", self._put_aside)
        page.on_submit("teacher-form", lambda: None)

    def show(self, key: str = "") -> None:
        """Open the stored assignment with this key, or else the last one."""
        stored = self._draft.stored()
        if key := key or ("" if self._has_begun else next(iter(stored), "")):
            self._attempt(partial(self._draft.resume, key))
        self._has_begun, self._shows_banner, self._stored = True, True, titles(stored)
        if not self._dialog.open:
            self._dialog.showModal()

    async def open_files(self, given: list[dom.Element]) -> None:
        """Open the first TOML file. The others may be the mazes or the starter that it names."""
        contents = {}
        for each in given:
            formats.check_length(each.size)
            try:
                contents[each.name] = (await each.arrayBuffer()).to_bytes()
            except JsException:
                raise MazeError(msg("the browser could not read {file}", file=each.name)) from None
        name = next((name for name in contents if name.lower().endswith(".toml")), given[0].name)
        assignment, doubtful = await self._page.pool.call(drafts.read_file, name, contents)
        self._draft.begin(assignment)
        self._has_begun = True
        self.show()
        self._tell(paragraph(msg("Opened {file}.", file=name), *map(sentence, doubtful)))

    def render(self) -> None:
        assignment = self._draft.assignment
        dom.put("code-draft", hidden=not (self._draft.document.key and self._shows_banner))
        if not self._dialog.open:
            return
        shown = {
            "title": assignment.title,
            "text": assignment.text,
            "starter": assignment.starter,
            "task": "" if assignment.task.name == OWN_TASK.name else assignment.task.name,
            "forbid": ", ".join(assignment.forbidden),
        }
        for name, text in shown.items():
            show_in(dom.by_id(f"teacher-{name}"), text)
        render_rule_fields("teacher-rule", assignment.task)
        self._render_parts(assignment.parts)
        stored = self._stored
        dom.fill("teacher-mine", stored, lambda: [*menu(stored).children])
        dom.put("teacher-mine", hidden=not stored)
        dom.put("teacher-start", value="")
        # While another assignment is loading, these would give out the old one.
        for name in ("link", "save", "try"):
            dom.put(f"teacher-{name}", disabled=self._page.tasks.is_running(_OPENING))
        dom.put("teacher-undo", disabled=not self._draft.earlier)
        dom.put("teacher-take", hidden=not self._page.session.settings[CODE])
        dom.put_text("teacher-points", msg("Total points: {points:g}", points=assignment.points))
        dom.put_text("teacher-status", self._status)
        dom.by_id("teacher-status").classList.toggle("problem", self._is_problem)

    def _render_parts(self, parts: tuple[AssignmentPart, ...]) -> None:
        """A part's fields are made only once, so the focus stays in them."""
        dom.fill("teacher-parts", len(parts), lambda: map(_part_form, range(len(parts))))
        for part, form in zip(parts, dom.by_id("teacher-parts").children, strict=True):
            for name, text in drafts.fields_of(part).items():
                show_in(form.querySelector(f"[name={name}]"), text)
            parts_shown = {
                "[name=remove]": len(parts) > 1,
                ".generated": part.generated,
                ".own": not part.trials,
                ".limited": not part.trials,
                ".limit": part.limit,
            }
            for selector, is_shown in parts_shown.items():
                form.querySelector(selector).hidden = not is_shown
            mazes = form.querySelector("ul")
            if mazes.getAttribute("data-shows") != (state := str(hash(part.mazes))):
                mazes.setAttribute("data-shows", state)
                mazes.replaceChildren(*_maze_rows(part))
            form.querySelector(".note").textContent = words.worded(_doubts(part))

    # Events. A notice would be behind the dialog, so messages go into its status line.

    def _on(self, name: str, kind: str, handler: Callable[[dom.Event], object]) -> None:
        self._page.on(name, kind, lambda event: self._attempt(partial(handler, event)))

    def _attempt(self, action: Callable[[], object]) -> None:
        before = self._draft.assignment
        try:
            action()
        except MazeError as error:
            self._tell(paragraph(msg("Not changed."), sentence(message_of(error))), True)
        if self._draft.assignment is not before:
            self._tell(msg("Kept in My work.") if self._draft.document.key else "")

    def _run(self, label: str, work: Work, kind: str = _GIVING) -> None:
        async def told() -> None:
            try:
                await work()
            except (MazeError, WorkerError) as error:
                self._tell(sentence(message_of(error)), True)

        self._tell(label)
        self._page.tasks.run(kind, label, told)

    def _tell(self, status: str, is_problem: bool = False) -> None:
        self._status, self._is_problem = status, is_problem

    def _changed(self, event: dom.Event) -> None:
        self._draft.change(event.target.name, text_of(event.target))

    def _part_clicked(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._change_part(button)

    def _change_part(self, field: dom.Element) -> None:
        number, session = int(field.closest("fieldset").name), self._page.session
        if field.name == "look":
            session.open(self._draft.assignment.parts[number].mazes[int(field.value)].maze)
            self._dialog.close()
        else:
            board = session.blocks if is_square(session.maze) else session.maze
            self._draft.change_part(number, field.name, text_of(field), board)

    def _put_aside(self) -> None:
        self._shows_banner = False

    def _take_starter(self) -> None:
        self._draft.change("starter", self._page.session.settings[CODE] or "")

    def _start_from(self, name: str) -> None:
        if name in self._stored:
            self._draft.resume(name)
        elif name == _NEW:
            self._draft.begin(drafts.blank())
        else:
            self._run(msg("Loading…"), partial(self._open_example, name), _OPENING)
        self.show()

    async def _open_example(self, name: str) -> None:
        self._draft.begin(await self._page.pool.call(drafts.example, name))
        self._tell("")

    def _picked(self, event: dom.Event) -> None:
        if given := [*event.target.files]:
            label = msg("Reading {file}…", file=given[0].name)
            self._run(label, partial(self.open_files, given), _OPENING)
        event.target.value = ""  # so that the same file can be picked again

    def _try(self) -> None:
        self._draft.keep()
        self._page.session.visit(*resolve(Address(file.link(self._draft.assignment))))
        self._dialog.close()

    async def _copy(self) -> None:
        self._draft.keep()
        address = file.link(self._draft.assignment, site_address())
        if not await device.copy_text(address):
            raise MazeError(msg("the browser refused to copy; press Try it, and copy the address"))
        long = msg("It is very long, so mail and chat programs may cut it off.")
        copied = msg("Link copied.")
        if any(part.hidden for part in self._draft.assignment.parts):
            copied = msg("Link copied. The hidden parts are not in it.")
        self._tell(paragraph(copied, long if len(address) > LONGEST_PRACTICAL else ""))

    async def _save(self) -> None:
        self._draft.keep()
        assignment = self._draft.assignment
        name = "-".join(re.findall(r"\w+", assignment.title.lower())[:6]) or "assignment"
        text = await self._page.pool.call(file.to_toml, assignment)
        device.download(f"{name}.toml", text.encode())
        command = f"mazepy check *.py --task {name}.toml"
        self._tell(
            msg(
                "Saved. Keep the file secret. To mark, run: {command}",
                command=command,
            )
        )


@lru_cache(maxsize=file.MOST_PARTS)
def _doubts(part: AssignmentPart) -> str:
    return "" if has_large_maze(part) else paragraph(*map(sentence, doubts(part)))


def _part_form(number: int) -> dom.Element:
    def whole(label: str, name: str) -> dom.Element:
        return labelled(label, dom.make("input", type="number", name=name, min=1))

    def amount(label: str, name: str) -> dom.Element:
        return labelled(label, dom.make("input", type="number", name=name, min=0, step="any"))

    def row(*fields: dom.Element, kind: str = "") -> dom.Element:
        return dom.make("div", *fields, class_=f"row {kind}")

    generators = {name: each.title for name, each in GENERATORS.items()}
    solvers = {name: each.title for name, each in SOLVERS.items() if not each.budget}
    return dom.make(
        "fieldset",
        row(
            labelled(msg("Name"), dom.make("input", type="text", name="name", dir="auto")),
            amount(msg("Points"), "points"),
            _button("remove", "×", msg("Remove this part")),
        ),
        row(
            labelled(msg("Mazes to try"), menu(_SOURCES, name="source")),
            box(msg("Hidden from students"), name="hidden"),
        ),
        row(
            labelled(msg("Generator"), menu(generators, name="algorithm")),
            whole(msg("How many"), "number"),
            whole(msg("Rows"), "rows"),
            whole(msg("Columns"), "cols"),
            whole(msg("Seed"), "seed"),
            kind="generated",
        ),
        row(dom.make("ul"), _button("add", msg("Add the board’s maze")), kind="own"),
        row(box(msg("Limit the cells explored"), name="limited"), kind="limited"),
        row(
            labelled(msg("Compare with"), menu(solvers, name="solver")),
            amount(msg("Times as many cells"), "times"),
            kind="limit",
        ),
        dom.make("p", class_="note"),
        name=number,
        aria_label=msg("Part {number}", number=number + 1),
    )


def _maze_rows(part: AssignmentPart) -> Iterator[dom.Element]:
    for number, (name, maze) in enumerate(part.mazes):
        title = msg("{name} ({size})", name=name, size=words.size(maze.rows, maze.cols))
        look = _button("look", title, value=number)
        look.title = words.worded(msg("Put it on the board"))
        yield dom.make("li", look, _button("drop", "×", msg("Remove {file}", file=name), number))


def _button(name: str, text: str, label: str = "", value: int = 0) -> dom.Element:
    """A button whose text is only a sign needs a `label`."""
    looks = {"class_": "quiet icon", "aria_label": label, "title": label} if label else {}
    return dom.make("button", text, type="button", name=name, value=value, **looks)
