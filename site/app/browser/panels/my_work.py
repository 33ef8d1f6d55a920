"""The My work dialog. Its code is fetched when it is first opened."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial

import js
from pyodide.ffi import JsException

from app import words
from app.browser import device, dom
from app.browser.device import InBuffers
from app.browser.page import Page, Panel
from app.browser.panels.gallery import picture_of
from app.browser.panels.maze import show_the_board, size_of
from app.state.settings import VIEW
from app.state.walls import as_shown
from app.state.work import LONGEST_NAME, Work
from app.views import my_work
from app.views.code.choices import CODE
from app.views.count.counter import Kept, Means
from app.views.count.counts import Counts
from app.views.play import FOG
from app.views.titles import titles
from mazepy import narration
from mazepy.counting import Tally
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.meeting import BOOK
from mazepy.messages import msg, plural, sentence

PICTURE_SIZE = 64, 48  # CSS pixels
FIRST_ROWS = 8  # of each group; a picture of a large maze is slow to make
MORE_ROWS = 24


class MyWork(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._works, self._kept = page, page.works, Kept(page.store)
        self._counts = Counts(
            page.session,
            Means(page.pool, page.machine, self._kept, page.changed, new_store=InBuffers),
        )
        self._listed: dict[str, Work] = {}
        self._titles: dict[str, str] = {}
        self._tallies: dict[str, Tally] = {}
        self._most_rows: dict[str, int] = {}  # by group
        self._renaming: str | None = None
        self._status = ""
        self._undeletions: list[Callable[[], object]] = []
        page.on("work-groups", "click", self._clicked)
        page.on("work-groups", "keydown", self._key_down)
        page.on("work-groups", "change", self._renamed)
        page.on("work-restore", "change", self._picked)
        page.on(js.window, "storage", lambda _: self._read_if_idle())
        page.on_click("work-save", self._save)
        page.on_click("work-undelete", self._undelete)
        page.on_click("work-clear", lambda: self._delete(*my_work.grouped(self._listed).generated))

    def show(self) -> None:
        self._most_rows, self._renaming = {}, None
        self._tell("")
        dom.by_id("work-dialog").showModal()

    def restore(self, data: bytes) -> None:
        self.show()
        self._tell(my_work.restore(data, self._works, self._kept))

    def render(self) -> None:
        if not dom.by_id("work-dialog").open:
            return
        groups = {**my_work.grouped(self._listed)._asdict(), "counts": [*self._tallies]}
        for group, keys in groups.items():
            most = self._most_rows.get(group, FIRST_ROWS)
            shown = [(key, self._listed.get(key), self._titles.get(key)) for key in keys]
            state = shown, most, self._renaming in keys and self._renaming, [*self._works.unsaved]
            looks = self._page.session.theme, [each.fraction for each in self._tallies.values()]
            dom.put(f"work-{group}-part", hidden=not keys)
            dom.fill(f"work-{group}", (state, looks), partial(self._rows, group, keys, most))
        dom.put("work-empty", hidden=any(groups.values()))
        dom.put("work-save", disabled=not any(groups.values()))
        dom.put("work-unsaved", hidden=not self._works.unsaved)
        dom.put_text("work-status", self._status)
        dom.put("work-undelete", hidden=not self._undeletions)

    def _tell(self, status: str) -> None:
        """Read the lists again, and say what has just happened to them."""
        self._status, self._undeletions = status, []
        self._read()

    def _read(self) -> None:
        self._listed, self._tallies = self._works.all(), self._kept.all()
        self._titles = titles(self._listed)

    def _read_if_idle(self) -> None:
        if dom.by_id("work-dialog").open and not self._renaming:
            self._read()

    # Events

    def _clicked(self, event: dom.Event) -> None:
        if not (button := event.target.closest("li button")):
            return
        key = button.value
        if button.name == "more":
            self._most_rows[key] = self._most_rows.get(key, FIRST_ROWS) + MORE_ROWS
        elif button.name == "rename":
            self._renaming = key
            self.render()  # now, since a phone shows its keyboard only during the tap
            dom.by_id("work-groups").querySelector("input").select()
        elif button.name == "delete":
            self._delete(key)
        else:
            dom.by_id("work-dialog").close()
            self._open(key)
            show_the_board()

    def _open(self, key: str) -> None:
        if key in self._tallies:
            self._counts.choose(self._tallies[key].plan)
            self._page.pick_tab("count")
        elif self._listed[key].kind == "assignment":
            self._page.tasks.run("teacher", msg("Loading…"), partial(self._open_assignment, key))
        else:
            self._page.open_work(key, self._works.get(key) or self._listed[key])

    async def _open_assignment(self, key: str) -> None:
        from app.browser.panels.teacher import teacher_of

        teacher_of(self._page).show(key)

    def _key_down(self, event: dom.Event) -> None:
        if self._renaming and event.key in ("Enter", "Escape") and not event.isComposing:
            event.preventDefault()  # or Escape would close the dialog
            key = self._renaming
            if event.key == "Enter":
                self._renamed(event)
            self._renaming = None
            self.render()
            if button := dom.by_id("work-groups").querySelector(f"[name=rename][value='{key}']"):
                button.focus()

    def _renamed(self, event: dom.Event) -> None:
        if key := self._renaming:
            self._renaming = None
            self._works.rename(key, event.target.value)
            self._tell("")

    def _delete(self, *keys: str) -> None:
        """Deletions in a row are taken back together."""
        undeletions = self._undeletions
        for key in keys:
            if tally := self._tallies.get(key):
                if (counter := self._counts.counter(tally.plan)).running:
                    self._tell(msg("That count is still running."))
                    return
                counter.forget()
                undeletions.append(partial(self._kept.save, tally))
            elif work := self._works.get(key):
                self._works.delete(key)
                undeletions.append(partial(self._works.put, key, work))
        self._tell(plural("Deleted {count:,} item.", "Deleted {count:,} items.", len(undeletions)))
        self._undeletions = undeletions
        self.render()
        dom.by_id("work-undelete").focus()

    def _undelete(self) -> None:
        for undelete in self._undeletions:
            undelete()
        self._tell("")

    def _save(self) -> None:
        device.download(my_work.FILE_NAME, my_work.as_file(self._works, self._kept))
        self._works.note_saved_to_a_file()
        self._tell(msg("Saved {file}.", file=my_work.FILE_NAME))

    def _picked(self, event: dom.Event) -> None:
        if event.target.files.length:
            file = event.target.files.item(0)
            label = msg("Reading {file}…", file=file.name)
            self._page.tasks.run("work", label, partial(self._restore_from, file))
        event.target.value = ""  # so that the same file can be picked again

    async def _restore_from(self, file: dom.Element) -> None:
        try:
            my_work.check_length(file.size)
            self.restore((await file.arrayBuffer()).to_bytes())
        except MazeError as error:
            self._tell(sentence(message_of(error)))
        except JsException:
            self._tell(msg("Could not open {file}.", file=file.name))

    # Rows

    def _rows(self, group: str, keys: list[str], most: int) -> Iterator[dom.Element]:
        yield from map(self._count_row if group == "counts" else self._work_row, keys[:most])
        if len(keys) > most:
            label = plural("{count:,} more…", "{count:,} more…", len(keys) - most)
            yield dom.make(
                "li", dom.make("button", label, name="more", value=group, class_="inline")
            )

    def _work_row(self, key: str) -> dom.Element:
        work, title = self._listed[key], self._titles[key]
        picture, size = self._picture_and_size(work)
        if key == self._renaming:
            field = dom.make("input", type="text", value=title, maxlength=LONGEST_NAME, dir="auto")
            dom.put_attribute(field, "aria-label", msg("Name"))
            return dom.make("li", picture, field, class_="renaming")
        facts = [size, _when(work.time)]
        if key in self._works.unsaved:
            facts.insert(0, dom.make("strong", msg("Not stored")))
        rename = _icon_button("rename", key, msg("Rename {name}", name=title))
        return _row(key, picture, title, facts, rename)

    def _picture_and_size(self, work: Work) -> tuple[dom.Element, str]:
        if work.kind == "assignment":
            return _icon("code"), msg("with its hidden parts")
        if work.kind == "program":
            lines = len((work.settings[CODE] or "").splitlines())
            return _icon("code"), plural("{count:,} line", "{count:,} lines", lines)
        with suppress(MazeError):
            maze, _ = as_shown(work.decoded_maze(), work.settings)
            size = size_of(maze)
            if work.settings[VIEW] == "play" and work.settings[FOG]:  # it is yet to be seen
                maze = Maze(maze.rows, maze.cols, bytes(len(maze.cells)), maze.start, maze.goal)
            return picture_of(maze, PICTURE_SIZE, self._page.session.theme), size
        return _icon("wall"), msg("Damaged")

    def _count_row(self, key: str) -> dom.Element:
        tally = self._tallies[key]
        plan, paused = tally.plan, msg("Paused at {done}%", done=int(100 * tally.fraction))
        facts: list[str] = [msg("Finished") if tally.fraction == 1 else paused]
        facts.append(msg("Sweep") if plan.method == "sweep" else msg("Frontier"))
        if plan.charts and plan.method != "sweep":
            facts[-1] = msg("Frontier, with charts")
        if plan.rule != BOOK:
            facts.append(narration.reading(plan.rule))
        return _row(key, _icon("chart"), words.size(plan.rows, plan.cols), facts)


@cache
def dialog_of(page: Page) -> MyWork:
    page.panels.append(dialog := MyWork(page))
    return dialog


def _when(seconds: float) -> str:
    """The time of day if it is today, and else the date."""
    date = js.Date.new(seconds * 1000)
    if date.toDateString() == js.Date.new().toDateString():
        return str(date.toLocaleString(dom.root().lang, timeStyle="short"))
    return str(date.toLocaleString(dom.root().lang, dateStyle="medium"))


def _row(
    key: str, picture: dom.Element, title: str, facts: list[dom.Element], *more: dom.Element
) -> dom.Element:
    aside = dom.make("small", *(dom.make("span", fact) for fact in facts))
    text = dom.make("span", dom.make("bdi", title), aside)
    opening = dom.make("button", picture, text, name="open", value=key, class_="quiet")
    delete = _icon_button("delete", key, msg("Delete {name}", name=title))
    return dom.make("li", opening, *more, delete)


def _icon_button(name: str, key: str, label: str) -> dom.Element:
    return dom.make(
        "button",
        _icon(name),
        name=name,
        value=key,
        class_="quiet icon",
        aria_label=label,
        title=label,
    )


def _icon(name: str) -> dom.Element:
    icon = dom.by_id("my-work").querySelector("svg").cloneNode(True)
    icon.firstChild.setAttribute("href", f"#i-{name}")
    return icon
