"""Runs the page, with no knowledge of the browser.

Data flows one way. An event changes the session. Before each painting, `update` does all that
follows from the session: it moves the clock, asks for a frame, and stops what is stale. Rendering
then only reads.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.frames import FrameRequest
from app.keys import Cursor
from app.state import counterexample
from app.state.history import MADE
from app.state.session import Action, Notice, Session
from app.state.settings import EMBEDDED, SPEED, STEP, VIEW, Settings
from app.state.walls import OUTER_WALL, WALLS, as_new
from app.state.work import Document, Store, Work, Works, maze_work
from app.views import AWAITED, View, view_named
from app.views.making import question_shown
from app.workers import jobs
from app.workers.frames import FrameLoader
from app.workers.jobs import Machine, Pool
from mazepy.drawing.layers import Picture, Scene
from mazepy.messages import msg
from mazepy.rooms import AnyMaze

SECONDS_BETWEEN_JUMPS = 0.5  # so that a zoomed view does not flicker between far cells


class Services(NamedTuple):
    """What the browser provides."""

    pool: Pool
    machine: Machine
    store: Store
    changed: Callable[[], None]  # asks for an update and a rendering
    load: jobs.Load


class Controller:
    def __init__(self, session: Session, opening_maze: AnyMaze, services: Services) -> None:
        self.session = session
        self.pool, self.machine, self.store, self.changed, self._load = services
        self.frames = FrameLoader(self.pool, self.changed)
        self.tasks = jobs.Tasks(session, self.changed, self.load)
        self.works = Works(self.store)
        self._kept: object = None
        self._loaded = {VIEW.default}  # the views whose code is here, or `ALL_CODE`
        self._asked_for = ""  # the view whose code is on its way
        self._opening_maze, _ = as_new(opening_maze, Settings())
        self._ticked_at: float | None = None
        self._jumped_at = -SECONDS_BETWEEN_JUMPS
        self._followed: object = None

    @property
    def view(self) -> View:
        """The view on screen. Only the first comes with the page; the others load later."""
        name = self.session.settings[VIEW]
        return view_named(name) if self._loaded & {name, jobs.ALL_CODE} else AWAITED

    @property
    def can_edit(self) -> bool:
        return self.view.IS_EDITABLE and not self.session.settings[EMBEDDED]

    @property
    def notice(self) -> Notice | None:
        return self.session.notice or self.tasks.notice

    @property
    def pictures(self) -> tuple[Picture, ...]:
        """One for each pane; a bare one while the answer is awaited."""
        if self.frames.frame:
            return self.frames.frame.pictures
        return tuple(map(Picture, self.session.question.titles if self.session.question else ()))

    @property
    def scenes(self) -> list[Scene]:
        session = self.session
        cursor = (Cursor(session.cursor, session.cursor_side),) if session.shows_cursor else ()
        return [
            Scene(pane, session.maze, picture._replace(layers=picture.layers + cursor))
            for pane, picture in zip(session.panes, self.pictures, strict=False)
        ]

    def show(self, view: str) -> None:
        """Take the maze that is on the board to another view."""
        self.session.is_untouched = False
        self.pick_tab(view)

    def pick_tab(self, view: str) -> None:
        """Go to a view, which on an untouched page may bring a maze that suits it."""
        is_leaving_code = self.session.settings[VIEW] == "code" != view
        self.session.choose(VIEW, view)
        if is_leaving_code and counterexample.displaced(self.session):
            back = Action(msg("Back to my maze"), partial(counterexample.restore, self.session))
            self.session.tell_briefly(msg("This is the maze that your program failed on."), back)
        self.session.clock.playing, self._asked_for = False, ""

    async def load(self, need: str = jobs.ALL_CODE) -> None:
        """Fetch the code of one view, or all that start-up left for later."""
        await self._load(need)
        self._loaded.add(need)
        self.changed()

    def start_afresh(self) -> None:
        """Show what the plain address shows."""
        self.session.visit(self._opening_maze, Settings())
        self.session.is_untouched = True

    def open_picked(self, maze: AnyMaze, its: Settings, document: Document | None = None) -> None:
        """Open an example or a work in its own view; but stay in Code or Play."""
        settings = self.session.settings
        if settings[VIEW] in ("code", "play"):
            settings = settings.changed(WALLS, its[WALLS]).changed(OUTER_WALL, its[OUTER_WALL])
        else:
            settings = settings.updated(settings.of_the_maze().changes_to(its.of_the_maze()))
        self.session.open(maze, settings, recipe=its[MADE], document=document)

    def open_work(self, key: str, work: Work) -> None:
        """A maze comes onto the board. A program brings its own maze, and Back returns from it."""
        session, document = self.session, Document(work.revision, key, work.origin)
        if work.kind == "maze":
            self.open_picked(work.decoded_maze(), work.settings, document)
        elif work.maze:
            session.visit(work.decoded_maze(), work.settings.changed(VIEW, "code"))
            session.program = document
        else:
            session.resume_program(key, work)
            self.show("code")

    def keep_work(self) -> None:
        """Store what the user has changed. This follows every event, so no change ever waits."""
        session, drawing = self.session, self.session.own_drawing
        if (state := (drawing, session.settings, session.program)) == self._kept:
            return
        self._kept, settings = state, session.shared_settings.changed(STEP, None)
        if settings[VIEW] == "code":
            self.works.keep(session.program, session.program_work)
        if settings[VIEW] in ("code", "count"):  # these say nothing of how a maze is shown
            settings = settings.changed(VIEW, VIEW.default)
        if not settings[EMBEDDED]:
            self.works.keep(drawing.document, maze_work(drawing.maze, settings))

    @property
    def documents(self) -> str:
        """Say which works are open, and at which revision, for a history entry to remember."""
        return " ".join(
            f"{'' if each.key in self.works.unsaved else each.revision},{each.key},{each.origin}"
            for each in (self.session.own_drawing.document, self.session.program)
        )

    def take_documents(self, text: str) -> None:
        """Go on with the works that `documents` named, so that an edit makes no second copy."""
        if text:
            fields = (each.split(",") for each in text.split(" "))
            drawing, program = (Document(revision, key, origin) for revision, key, origin in fields)
            self.session.history.present = self.session.drawing._replace(document=drawing)
            self.session.program = program

    def after_event(self) -> None:
        """Drop what the event made stale, before the next event can build on it."""
        session, view = self.session, self.view
        counterexample.take_from_link(session)
        self.keep_work()
        if view is AWAITED:
            if self._asked_for != (name := session.settings[VIEW]):
                self._asked_for, load = name, partial(self.load, name)
                self.tasks.run("view", msg("Loading…"), load, is_unasked=True, needs=name)
            session.question = None  # the last view's answer must not show in this one
            self.frames.want(None, FrameRequest())
            return
        if session.is_untouched:
            session.offer(view.first_maze(self._opening_maze))
        question = view.question(session)
        session.ask(shown := question_shown(session, question))
        session.links_step = shown is question
        session.drop_stale_notice()
        self.tasks.drop_overtaken()

    def update(self, now: float) -> None:
        """Bring the frame up to date with the session, at a time in seconds."""
        self.after_event()
        if self.view is AWAITED:
            return
        session, clock = self.session, self.session.clock
        if self._ticked_at is not None and not self.frames.is_behind:
            clock.tick(now - self._ticked_at, session.settings[SPEED])
        self._ticked_at = now if clock.playing else None
        self._request_frame()
        if self._follow_playback(now):
            self._request_frame()

    def _request_frame(self) -> None:
        session = self.session
        pane = session.panes[0]
        request = FrameRequest(
            session.clock.wanted,
            pane.window if pane.shows_numbers else None,
            self.view.options(session),
        )
        self.frames.want(session.question, request, drawing=session.stroke is not None)
        if self.frames.frame:
            session.clock.length = self.frames.frame.length

    def _follow_playback(self, now: float) -> bool:
        """Move a zoomed view to the cell being worked on, if that has left it."""
        session = self.session
        if session.clock.step is None or not self.pictures:
            return False
        pane, focus = session.panes[0], self.pictures[0].focus
        if session.clock.playing and now - self._jumped_at < SECONDS_BETWEEN_JUMPS:
            return False
        has_moved, self._followed = focus != self._followed, focus
        if not (focus and has_moved and session.follows_playback) or pane.shows(focus):
            return False
        session.viewport, self._jumped_at = pane.centred_on(focus), now
        return True
