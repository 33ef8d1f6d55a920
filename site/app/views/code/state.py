"""What the Code view holds beside its settings."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.frames import Frame, FrameRequest, Progress, Question, Unsolved
from app.state.history import Drawing
from mazepy.assignments.scoring import Mark
from mazepy.checking.conventions import Loaded
from mazepy.checking.tasks import Task
from mazepy.drawing.layers import Picture
from mazepy.maze import Maze
from mazepy.messages import msg, paragraph
from mazepy.rooms import AnyMaze


class Outcome(NamedTuple):
    """A result in words. `trace` says how the program got to `line`, the innermost call first."""

    tone: Literal["plain", "right", "wrong"]
    headline: str
    detail: str = ""
    advice: str = ""
    line: int | None = None
    trace: tuple[str, ...] = ()

    def on_counterexample(self) -> "Outcome":
        """A right answer on the maze that a check failed on is no success on the task."""
        if self.tone != "right":
            return self
        only = msg("This is only the maze that the check failed on, and it is now answered right.")
        return Outcome("plain", msg("Not checked yet"), only, msg("Press Check to try the others."))


class Row(NamedTuple):
    """A variable. One that the board can show has a `style`."""

    name: str
    brief: str
    whole: str | None  # of a container: empty where `brief` is all of it
    colour: int
    style: str | None


class Report(NamedTuple):
    """What a frame tells the controls."""

    outcome: Outcome
    line: int | None = None
    stack: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    output: str = ""
    scores: tuple[tuple[str, str, str], ...] = ()  # in a race: solver, cells explored, result


class Showing(NamedTuple):
    hidden: frozenset[str] = frozenset()  # the variables that are left off the board
    depth: int = 0  # the frame whose variables are shown, counting outwards


@dataclass
class CodeState:
    question: Question | None = None  # the latest run or race
    source: str = ""  # what that, or the latest check, was of
    options: object = None  # and all else that it depended on
    outcome: Outcome | None = None  # a verdict, which stands in front of the frame's own
    showing: Showing = field(default_factory=Showing)
    doing: Progress | None = None
    loaded: Loaded | None = None  # how the program was called
    note: str = ""  # why the run was on another maze than the user's
    failed_on: Maze | None = None  # the maze that the verdict points at
    failing_input: str = ""  # that maze, in the program's own form
    would_pass: Task | None = None
    marks: list[Mark] = field(default_factory=list)  # for an assignment's parts, in order
    own_maze: Maze | None = None  # a script's, once it has been on the board
    placed: Drawing | None = None  # which was put on the board for the program

    def begin(self, source: str, options: object) -> None:
        """Forget the last result. The marks stay for as long as they are true."""
        if not self.is_of(source, options):
            self.marks, self.loaded = [], None
        self.source, self.options = source, options
        self.question = self.outcome = self.failed_on = self.would_pass = None
        self.note = self.failing_input = ""

    def is_of(self, source: str, options: object) -> bool:
        return (source, options) == (self.source, self.options)

    def verdict_beside(self, maze: AnyMaze) -> Outcome | None:
        return self.outcome if self.failed_on in (None, maze) else None

    def dated(self, outcome: Outcome, source: str, options: object) -> Outcome:
        """Keep an outcome to read while the code is mended, but say that it is not of this code."""
        if self.is_of(source, options) or not outcome.headline:
            return outcome
        if options != self.options:
            return Outcome("plain", "", msg("The options have changed. Run or check it again."))
        since = msg("The code has changed since.")
        return outcome._replace(tone="plain", advice=paragraph(since, outcome.advice))


class NotRun(Unsolved):
    """What the board shows while its maze has had no run."""

    def frame(self, request: FrameRequest) -> Frame:
        advice = msg("Run shows the program on this maze. Check tries it on many.")
        caption = msg("After a run, play or step through it line by line.")
        report = Report(Outcome("plain", "", advice))
        return Frame("", advice, caption, 0, (Picture(),), report=report)
