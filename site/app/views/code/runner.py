"""What Run, Check and Race do. Nothing else ever starts a user's code."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from app.frames import Progress
from app.state import counterexample
from app.state.session import Session
from app.state.settings import VIEW, whole_number
from app.state.walls import is_square
from app.views.code import calling, mouse, outcomes, rules
from app.views.code.choices import AGAINST, ASSIGNMENT, ROLE
from app.views.code.run import RaceQuestion, RunQuestion
from app.views.code.state import CodeState, Outcome, VariableChoices
from app.workers.fitting import judge_of, misfit
from app.workers.jobs import JobRunner, Pool, Work, explained
from app.workers.sandbox import CrashError, ProgramToRun, Request, SandboxHandle
from mazepy.assignments import Assignment, AssignmentPart, mazes_of
from mazepy.assignments.scoring import Attempt, mark, unearned
from mazepy.checking.check import Finding, Verdict, verdict
from mazepy.checking.conventions import NATIVE, Loaded, checked_parts
from mazepy.checking.python_mouse import MouseRun
from mazepy.checking.racing import Race
from mazepy.checking.tracing import Run
from mazepy.checking.untrusted import parse
from mazepy.checking.walking import Role
from mazepy.errors import MazeError, message_of
from mazepy.formats.link import decode, link
from mazepy.maze import Maze
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.rooms.maze import needs_blocks
from mazepy.search.grid import NUMPY_FROM

MOST_CELLS = 512 * 512
SAFE_DEPTH = 120  # calls
_SMALL_STACK = msg(
    "A browser has little room for values that are nested thousands deep. "
    "The command mazepy check has more."
)

_NEEDS_A_GRID = msg(
    "this program takes a grid of blocks, and these rooms are not square; only a solve(maze) that "
    "moves by maze.neighbors(room) can run on them"
)

Result = TypeVar("Result")


class Runner:
    def __init__(
        self, session: Session, sandbox: SandboxHandle, pool: Pool, changed: Callable[[], None]
    ) -> None:
        self._session, self._sandbox, self._pool, self._changed = session, sandbox, pool, changed
        self._state = session.part(CodeState)
        self._settings = session.settings  # as they were when the button was pressed
        self._share = 0, 1  # which request of how many is under way
        self.jobs = JobRunner(changed)

    def run(self, source: str) -> None:
        self._begin(source, msg("Running…"), self._run)

    def check(self, source: str) -> None:
        self._begin(source, msg("Checking…"), self._check)

    def race(self, source: str) -> None:
        self._begin(source, msg("Racing…"), self._race)

    def step_by(self, moves: int | None, is_by_line: bool) -> None:
        """Run the same mouse again, with or without its lines, and go to the same move."""
        state, question = self._state, self._state.question

        async def again(maze: RoomMaze) -> None:
            run = await self._drive(maze, (moves or 0) if is_by_line else None)
            self._seek(0 if moves is None else mouse.step_after(run, moves))

        if isinstance(question, mouse.MouseQuestion) and not state.doing:
            state.doing = Progress(msg("Running…"), 0)
            self.jobs.start(partial(again, question.maze), self._ended)

    def stop(self) -> None:
        if self._state.doing:
            self.jobs.cancel()
            self._state.doing = None
            self._state.outcome = Outcome("plain", msg("Stopped"))

    def check_under_other_rules(self, source: str) -> None:
        if task := self._state.would_pass:
            self._session.settings = rules.asking_for(self._session.settings, task)
            self.check(source)

    def run_on_its_own_maze(self, source: str) -> None:
        counterexample.restore(self._session)
        self._state.own_maze = None
        self.run(source)

    def run_on_my_maze(self, source: str) -> None:
        self.restore_maze()
        self.run(source)

    def restore_maze(self) -> None:
        """Take off the board the mazes that were put there for the program."""
        counterexample.restore(self._session)
        if self._session.drawing is self._state.placed:
            self._session.undo()

    def show_part(self, source: str, number: int) -> None:
        """Show where the program fails a part of the assignment, or else the part's first maze."""
        state, settings = self._state, self._session.settings
        if state.is_of(source, calling.options(settings)) and number < len(state.marks):
            self._begin(source, msg("Running…"), lambda: self._show_mark(number))
        elif assignment := calling.assignment_of(settings):
            for _, maze in mazes_of(assignment.parts[number])[:1]:
                self._place(maze)

    def _begin(self, source: str, label: str, work: Work) -> None:
        if self._state.doing:
            return
        state, self._settings, self._share = self._state, self._session.settings, (0, 1)
        state.begin(source, calling.options(self._settings))
        state.doing, state.showing = Progress(label, 0), VariableChoices(state.showing.toggled)
        self.jobs.start(work, self._ended)

    def _ended(self, error: Exception | None) -> None:
        self._state.doing = None
        if error and not self._state.outcome:
            advice = _SMALL_STACK if isinstance(error, CrashError) else ""
            self._state.outcome = Outcome("wrong", msg("Stopped"), explained(error), advice)

    async def _run(self) -> None:
        state = self._state
        if calling.is_a_mouse(self._settings, state.source):
            await self._drive(self._maze_for_a_mouse())
            return
        given = await self._maze_for_a_solver()
        is_compared = counterexample.displaced(self._session) and isinstance(given, Maze)
        is_set_for_it = is_compared or self._settings[ASSIGNMENT]
        submission = self._submission(given)
        request = Request(
            "run",
            submission,
            link(given),
            cast(Role, self._settings[ROLE]),
            may_fit=not is_compared and given != state.own_maze,
            prefers_its_own=not is_set_for_it and state.own_maze in (None, given),
        )
        run, text = parse(tuple[Run, str], await self._call(request))
        maze = self._maze_taken(run.loaded, submission, given, text)
        if run.own_maze:
            state.own_maze, state.note = maze, msg("It ran as it stands, on its own maze.")
        elif request.prefers_its_own:
            state.own_maze = None
        state.question = RunQuestion(maze, state.source, run, submission.brief.task, is_compared)

    async def _race(self) -> None:
        if calling.is_a_mouse(self._settings, self._state.source):
            await self._race_mice(self._maze_for_a_mouse())
            return
        given = await self._maze_for_a_solver()
        submission = self._submission(given)
        request = Request("race", submission, link(given), may_fit=True)
        loaded, race, text = parse(tuple[Loaded, Race, str], await self._call(request))
        maze, task = self._maze_taken(loaded, submission, given, text), submission.brief.task
        self._state.question = RaceQuestion(maze, loaded, race, task, self._settings[AGAINST])

    async def _drive(self, maze: RoomMaze, lines_from: int | None = None) -> MouseRun:
        request = Request("drive", self._submission(), link(maze), lines_from=lines_from)
        run = parse(MouseRun, await self._call(request))
        self._state.loaded = run.loaded
        self._state.question = mouse.MouseQuestion(maze, self._state.source, run)
        return run

    async def _race_mice(self, maze: RoomMaze) -> None:
        mice = self._submission(), calling.other_mouse(self._settings, self._state.source)
        runs = [
            parse(MouseRun, await self._call(Request("drive", each, link(maze)))) for each in mice
        ]
        titles = msg("Your mouse"), msg("The other mouse")
        self._state.question = mouse.MouseRaceQuestion(maze, tuple(runs), titles)

    def _seek(self, step: int | None) -> None:
        """Begin the playback of the latest run at a step."""
        question = self._state.question
        is_shown = question and self._has_the_board and question.maze == self._session.maze
        if is_shown and step is not None:
            self._session.ask(question)
            self._session.seek(step)

    def _maze_for_a_mouse(self) -> RoomMaze:
        """Put on the board a maze with a contest's start and goal, unless one is there."""
        self._check_size()
        may_keep_size = "mazeWidth" in self._state.source and not self._session.is_untouched
        maze, self._state.note = mouse.maze_for_a_mouse(self._session.maze, may_keep_size)
        if maze != self._session.maze:
            self._place(maze)
        return maze

    async def _maze_for_a_solver(self) -> AnyMaze:
        """Rooms become blocks, unless the program is a `solve(maze)` that uses `neighbors`."""
        session = self._session
        if isinstance(session.maze, RoomMaze):
            loaded = Loaded(None)
            if calling.may_take_rooms(self._settings, self._state.source):
                loaded = parse(Loaded, await self._call(Request("understand", self._submission())))
            if loaded.convention != NATIVE["solve"]:
                if not is_square(session.maze):
                    if self._settings[ASSIGNMENT]:
                        raise needs_blocks(msg("the assignment"), session.maze.tiling)
                    raise MazeError(_NEEDS_A_GRID)
                session.use_blocks()
                self._state.note = msg("The program takes a grid, so the maze is shown as blocks.")
        self._check_size()
        return session.maze

    def _check_size(self) -> None:
        if len(self._session.maze.cells) > MOST_CELLS:
            raise MazeError(msg("code runs on mazes of up to {most:,} cells", most=MOST_CELLS))

    def _maze_taken(
        self, loaded: Loaded, submission: ProgramToRun, given: AnyMaze, text: str
    ) -> AnyMaze:
        """Put on the board the maze that the program ran on, if that is not the one `given`."""
        maze, self._state.loaded = decode(text).maze, loaded
        if maze != given and self._has_the_board and self._session.maze == given:
            self._place(maze)
            if reason := misfit(judge_of(loaded, submission.brief.task, given), given):
                made = msg("This maze was made to fit the program.")
                self._state.note = paragraph(made, reason)
        return maze

    def _place(self, maze: AnyMaze) -> None:
        """Put a maze on the board for the program. One undo always brings the user's back."""
        self.restore_maze()
        if maze != self._session.maze:
            self._session.open(maze)
            self._state.placed = self._session.drawing

    async def _check(self) -> None:
        state, submission = self._state, self._submission()
        if assignment := calling.assignment_of(self._settings):
            await self._mark(assignment, submission)
            return
        task = submission.brief.task
        finding = parse(Finding, await self._call(Request("check", submission)))
        said = await self._judged(partial(verdict, finding, task), finding)
        state.loaded, state.outcome = finding.loaded, outcomes.of_verdict(finding, said)
        if finding.would_pass and said.task:
            state.would_pass = rules.loosened(task, said.task, finding.would_pass)
        await self._show(said, submission)

    async def _mark(self, assignment: Assignment, submission: ProgramToRun) -> None:
        """Each part has a request of its own, so that a hang costs only that part."""
        state, packed = self._state, self._settings[ASSIGNMENT]
        state.marks = []
        for number, part in enumerate(assignment.parts):
            self._share = number, len(assignment.parts)
            try:
                request = Request("attempt", submission, assignment=packed, part=number)
                tried = parse(Attempt, await self._call(request))
                given = await self._judged(partial(mark, part, tried), tried.finding, part)
                state.loaded = tried.finding.loaded
            except MazeError as error:
                given = unearned(part, Verdict("failed", sentence(message_of(error))))
            if state.loaded and (state.loaded.convention is None or state.loaded.failure):
                finding = Finding(state.loaded)
                state.outcome = outcomes.of_verdict(finding, verdict(finding, assignment.task))
                return
            state.marks.append(given)
            self._changed()
        failing = [at for at, each in enumerate(state.marks) if not each.verdict.passed]
        if failing:
            await self._show_mark(failing[0])
        else:
            state.outcome = outcomes.of_marks(assignment, state.marks, None)
            await self._show(Verdict("passed", ""), submission)

    async def _show_mark(self, number: int) -> None:
        state, given = self._state, self._state.marks[number]
        assignment = cast(Assignment, calling.assignment_of(self._settings))
        state.outcome = outcomes.of_marks(assignment, state.marks, given)
        await self._show(given.verdict, self._submission(given.verdict.maze))
        if not given.verdict.maze and self._has_the_board:
            for _, maze in mazes_of(given.part)[:1]:
                self._place(maze)

    async def _show(self, said: Verdict, submission: ProgramToRun) -> None:
        """Put a failing maze on the board, ready to step through."""
        state, maze = self._state, said.maze
        state.failing_input = said.input
        if not self._has_the_board:
            return
        if maze is None:
            counterexample.restore(self._session)
            return
        is_mouse = submission.brief.task.kind == "mouse"
        state.failed_on = mouse.in_rooms(maze) if is_mouse else maze
        counterexample.show(self._session, state.failed_on)
        self._changed()
        if isinstance(state.failed_on, RoomMaze):
            self._seek(mouse.step_of_fault(await self._drive(state.failed_on)))
        elif len(maze.cells) <= MOST_CELLS:
            reply = await self._call(Request("trial", submission, link(maze)))
            run, task = parse(tuple[Run, str], reply)[0], said.task or submission.brief.task
            state.question = RunQuestion(maze, state.source, run, task, True)

    async def _judged(
        self, judge: Callable[[], Result], finding: Finding, part: AssignmentPart | None = None
    ) -> Result:
        """A large maze is judged in a worker, since solving it needs NumPy."""
        has_large = len(finding.maze or "") >= NUMPY_FROM or (part and calling.has_large_maze(part))
        return await self._pool.call(judge) if has_large else judge()

    async def _call(self, request: Request) -> str:
        def note(text: str) -> None:
            if self._state.doing and (percent := whole_number(text)) is not None:
                fraction = (self._share[0] + min(percent, 100) / 100) / self._share[1]
                self._state.doing = self._state.doing._replace(fraction=fraction)
                self._changed()

        try:
            return await self._sandbox.call(request, note)
        except CrashError:
            # Recursion through C, as in any(...) or @cache, overflows the browser's stack before
            # it reaches Python's limit. With a lower limit, Python can name the line.
            shallow = request.submission._replace(depth=SAFE_DEPTH)
            return await self._sandbox.call(request._replace(submission=shallow), note)

    @property
    def _has_the_board(self) -> bool:
        return self._session.settings[VIEW] == "code"

    def _submission(self, maze: AnyMaze | None = None) -> ProgramToRun:
        submission = calling.submission(self._settings, self._state.source, maze)
        checked_parts(submission.brief.stated)
        return submission
