"""The Meet view: two wall followers in one maze, and the reason for each of their moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from app.examples import example_maze
from app.frames import Frame, FrameRequest, Key, Progress
from app.state.session import Session
from app.state.settings import Setting, Settings, flag, one_of
from mazepy import narration
from mazepy.drawing.layers import Picture, Walkers
from mazepy.meeting import BOOK, SETTINGS, Rule, Tie, Until, Walk, footprints, meet
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import AnyMaze

# The settings: the four of a `Rule`


_HANDS = {a[0] + b[0]: (a, b) for a, b in SETTINGS["hands"]}

HANDS = Setting("hands", BOOK.hands, _HANDS.get, lambda hands: hands[0][0] + hands[1][0])
UNTIL = one_of("until", SETTINGS["until"], BOOK.until)
TIE = one_of("tie", SETTINGS["tie"], BOOK.tie)
PASSING = flag("passing")


def rule_in(settings: Settings) -> Rule:
    until, tie = cast(Until, settings[UNTIL]), cast(Tie, settings[TIE])
    return Rule(settings[HANDS], until, tie, settings[PASSING])


def with_rule(settings: Settings, rule: Rule) -> Settings:
    settings = settings.changed(HANDS, rule.hands).changed(UNTIL, rule.until)
    return settings.changed(TIE, rule.tie).changed(PASSING, rule.passing)


# The view


IS_EDITABLE = True


def first_maze(opening: AnyMaze) -> AnyMaze:
    return example_maze("meeting-4x4")


def question(session: Session) -> MeetQuestion:
    return MeetQuestion(session.maze, rule_in(session.settings))


def options(session: Session) -> None:
    return None


# The answer


MOST_COMPARED = 10_000  # cells of a maze that is walked by the book too, or steps searched

_LEGEND = (Key("trail-a", "A"), Key("trail-b", "B"))


@dataclass(frozen=True)
class MeetQuestion:
    maze: AnyMaze
    rule: Rule
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> MeetAnswer:
        return MeetAnswer(self.maze, self.rule)


class MeetAnswer:
    def __init__(self, maze: AnyMaze, rule: Rule) -> None:
        self.item = meet(maze, rule=rule)
        self._footprints = footprints(self.item)
        self._detail = _detail(self.item)

    def frame(self, request: FrameRequest) -> Frame:
        walk, length = self.item, self.item.trail_a.steps
        step = length if request.step is None else min(request.step, length)
        walkers = Walkers.at(walk, step, self._footprints.seek(step))
        picture = Picture(layers=(walkers,), focus=walk.trail_a[step])
        a, b = (narration.move(walk, walker, step) for walker in (0, 1))
        caption: str = msg("Step {step:,}. A: {a}. B: {b}.", step=step, a=a, b=b)
        if step == walk.step:  # the headline names this one
            caption = msg("A: {a}. B: {b}.", a=a, b=b)
        caption = paragraph(caption, narration.on_passing(walk, step) or "")
        return Frame(narration.outcome(walk)[0], self._detail, caption, length, (picture,), _LEGEND)


def _detail(walk: Walk[AnyMaze]) -> str:
    """Explain the outcome, any passing that might be taken for a meeting, and the book's view."""
    sentences: list[str] = [narration.outcome(walk)[1]]
    if walk.outcome in ("miss", "loop"):
        steps = range(min(walk.trail_a.steps, MOST_COMPARED) + 1)
        if step := next((step for step in steps if narration.on_passing(walk, step)), None):
            sentences.append(
                msg(
                    "On step {step:,} they pass through each other: that is not a meeting.",
                    step=step,
                )
            )
    if walk.rule != BOOK and len(walk.maze.cells) <= MOST_COMPARED:
        by_the_book = meet(walk.maze)
        if (by_the_book.outcome == "meet") != (walk.outcome == "meet"):
            sentences.append(
                msg("By the book: {outcome}.", outcome=narration.outcome(by_the_book)[0])
            )
    on_ends = narration.on_ends(walk.maze)
    return paragraph(*sentences, sentence(on_ends) if on_ends else "")
