"""What the Code view holds beside its settings."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.frames import Frame, FrameRequest, Progress, Question, Unsolved
from app.state.history import Drawing
from mazepy.assignments.scoring import Mark
from mazepy.checking.conventions import Loaded
from mazepy.checking.tasks import Task
from mazepy.drawing.layers import Picture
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
        """To be right on the one maze that a check failed on is not yet to pass."""
        if self.tone != "right":
            return self
        only = msg("It is now right on this one maze, where the check had failed.")
        return Outcome(
            "plain", msg("Not checked yet"), only, msg("Press Check to try all the mazes.")
        )


class VariableRow(NamedTuple):
    """A variable in the list below the board. One that the board can draw has a `style`."""

    name: str
    brief: str
    whole: str | None  # a container's items, if `brief` leaves some out; None for a single value
    colour: int
    style: str | None
    is_shown: bool = True


class MouseMoment(NamedTuple):
    """Where the playback of a mouse stands."""

    moves: int | None  # made so far; None while the playback rests on the result
    is_by_line: bool  # at this step
    has_lines: bool  # anywhere in the playback
    fault: int | None  # the step at which it first goes wrong


class CodeReport(NamedTuple):
    """What a frame tells the controls."""

    outcome: Outcome
    line: int | None = None
    stack: tuple[str, ...] = ()
    rows: tuple[VariableRow, ...] = ()
    output: str = ""
    scores: tuple[tuple[str, str, str], ...] = ()  # a race's table, its heading first
    mouse: MouseMoment | None = None


class VariableChoices(NamedTuple):
    toggled: frozenset[str] = frozenset()  # the variables whose box the user has switched
    depth: int = 0  # the frame whose variables are shown, counting outwards


@dataclass
class CodeState:
    question: Question | None = None  # the latest run or race
    source: str = ""  # the program of the latest run, race or check
    options: object = None  # the options that it was made under
    outcome: Outcome | None = None  # a verdict, which is shown in place of the run's outcome
    showing: VariableChoices = field(default_factory=VariableChoices)
    doing: Progress | None = None
    loaded: Loaded | None = None  # how the program was called
    note: str = ""  # why the run was on another maze than the user's
    failed_on: AnyMaze | None = None  # the maze that the verdict points at
    failing_input: str = ""  # that maze, in the program's own form
    would_pass: Task | None = None
    marks: list[Mark] = field(default_factory=list)  # for an assignment's parts, in order
    own_maze: AnyMaze | None = None  # the maze in a script's source, once it has been shown
    placed: Drawing | None = None  # a maze that we put on the board to suit the program

    def begin(self, source: str, options: object) -> None:
        """Forget the last result. Keep the marks if the code and the options are the same."""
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
        """Keep an outcome while the user edits, but say that it is about the earlier code."""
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
        report = CodeReport(Outcome("plain", "", advice))
        return Frame("", advice, caption, 0, (Picture(),), report=report)
