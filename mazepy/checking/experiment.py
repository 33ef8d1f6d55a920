"""Finds a program's convention, by trying the candidates on a few easy mazes.

The easy mazes are called probes. An answer that is nearly right earns partial credit, so a program
with a mistake is still understood. The rules are never fitted: they come from the task.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, compress, pairwise, product
from math import isclose
from operator import attrgetter
from typing import NamedTuple

from mazepy.checking import budget
from mazepy.checking.answers import Answer
from mazepy.checking.candidates import Candidates
from mazepy.checking.conventions import (
    CHOICES,
    JUDGES,
    STREAMS,
    Convention,
    Loaded,
    Stated,
    as_its_judge_reads,
    gives,
    is_native,
    knows_its_ends,
    names_used,
    task_for,
)
from mazepy.checking.replies import (
    Reply,
    cells_shown,
    means_no_route,
    places,
    read,
    table_of,
    value_at,
)
from mazepy.checking.tasks import Task, least_cost, steps_from
from mazepy.maze import FLOOR, INVERTED, Cell, Maze, bordered, of_drawing
from mazepy.meeting import meet
from mazepy.search import flood, way_to

Ask = Callable[[Convention, Maze], Reply]

SECONDS = 8  # for all candidates together; the page gives up on a sandbox that is silent for 20
_FIRST_PROBES = 2  # a candidate that earns nothing on these is dropped
_MOST_MARKS = 4
_MOST_TRIED = 6  # that are reported
_PLACES_OF_YES_OR_NO = ("result", "printed", "printed[-1]", "result[0]")
# A line about the cells visited. If it ends in a colon, also the lines up to the next heading.
_ABOUT_VISITS = re.compile(r"^.*(?:visit|explor|expand)(?:.*:[ \t]*\n[^:]*$|.*)", re.M | re.I)
_YES_AND_A_LENGTH = re.compile(r"^YES\s+\d", re.M | re.I)

_LEAST_SHOWN = 3  # cells; fewer may be only the two ends
_MOST_STEPS_OFF = 2  # in a length that is nearly right

_RIGHT, _FLAWED, _NEAR = 1.0, 0.6, 0.3  # credit for one answer
_SURE, _FOR_A_HELPER, _LIKELY, _UNDERSTOOD = 0.9, 0.7, 0.45, 0.25  # the least mean credit
# How much an answer tells. Of two readings that are understood, the one that tells more is taken.
_YES_OR_NO, _LENGTH, _ROUTE = range(3)

# Each has one route or none, and dead ends, so that the cells visited are not the route. In most,
# the other corners are walls, so that an index which wraps round finds no short cut.
_ROUTES = (
    "S...# .#.## .#..# ###.. ####G",
    "S#..# .#.## ...## #.### #...G",
    "S..#. .#.#. .#.#. .#.#. .###G",
    "S#... .#.#. ...#. .###. .#..G",
    "S.... .###. #.... #.### ....G",
    "S..# #.## #..# ##.G",
    "S..#..# #.##.## #.....# ##.##.# ##.#### #.....# #####.G",
    "S.#.. .#### ##... ..#.# .#..G",
    "S.#.. ..#.. ###.. ..... ....G",
    "S..#.. .#...# .#.#.G",
    "S.. .#. .## ... #.# ..G",
)
# Under nearly every reading of the rule, the walkers meet in the first five and not in the rest.
_MEETINGS = (
    "S.. ##. ##G",
    "S#### .#### ..... ####. ####G",
    "S### .### .... ###G",
    "S.### #.... ####G",
    "S## ..# #.# #.. ##G",
    "S.. .#. ..G",
    "S.... .###. .###. .###. ....G",
    "S... .##. .##. ...G",
)
# For a program that is told the ends: one of `_ROUTES`, with a start and a goal elsewhere.
_OTHER_ENDS = (
    (0, (0, 0), (0, 3)),
    (0, (2, 2), (0, 2)),
    (1, (4, 3), (0, 3)),
    (1, (4, 4), (4, 1)),
    (3, (1, 2), (4, 4)),
)


class Match(NamedTuple):
    """How well a convention explains what a program did."""

    is_understood: bool = False
    detail: int = _YES_OR_NO
    credit: float = 0
    convention: Convention = Convention()
    may_miss_the_wall: bool = False  # it ignores walls, perhaps because we guessed their symbol
    is_visited_cells: bool = False  # the route that it seems to print is only the cells visited


def _merit(match: Match) -> tuple[bool, int, float]:
    return match.is_understood, match.detail, match.credit


def find(
    groups: Iterable[Candidates],
    ask: Ask,
    task: Task,
    stated: Stated,
    otherwise: Convention | None = None,
    clock: Callable[[], float] = budget.clock,
    seconds: float = SECONDS,
) -> Loaded:
    """Return the first good match, or the best of the poor ones, or else `otherwise`."""
    if len(stated) == len(Convention._fields):
        return Loaded(Convention(**stated))
    experiment = _Experiment(ask, task, stated, clock, seconds)
    found = experiment.best_of(groups) or (otherwise and otherwise._replace(**stated))
    found = found or experiment.judge_that_it_crashes_under()
    if found is None and "answer" in stated:  # the user has said how to read it
        found = next(iter(experiment.tried), None)
    if found is None:
        ways = {(each.call, each.reads): each for each in reversed(experiment.tried)}
        return Loaded(None, experiment.furthest.failure, [*ways.values()][::-1][:_MOST_TRIED])
    return Loaded(as_its_judge_reads(found, task)._replace(**stated))


class _Experiment:
    def __init__(
        self, ask: Ask, task: Task, stated: Stated, clock: Callable[[], float], seconds: float
    ) -> None:
        self._ask, self._task, self._stated = ask, task, stated
        self._clock, self._deadline = clock, clock() + seconds
        self.tried: dict[Convention, None] = {}
        self.furthest = Reply({}, work=-1)
        self._hopeless: set[tuple[str, ...]] = set()  # ways in that ran out of input

    def best_of(self, groups: Iterable[Candidates]) -> Convention | None:
        """Take the first likely match, since a later and better one may hide a mistake.

        For the same reason, a helper is not tried if an outer function works, even badly.
        A function that says only yes or no is taken if no other tells more.
        """
        poor, yes_or_no = Match(), None
        for group in groups:
            if group.is_helper and poor.is_understood:
                continue
            match = self._best_in(_with_the_grid_of(yes_or_no, group.ways))
            if match.is_visited_cells:
                return yes_or_no  # among those, some other reading would be partly right by chance
            if match.credit < _SURE and self._clock() >= self._deadline:
                return yes_or_no  # a better match may be among those that were not tried
            least = _SURE if yes_or_no else _FOR_A_HELPER if group.is_helper else _LIKELY
            if not match.is_understood or match.credit < least:
                poor = poor if group.is_helper else max(poor, match, key=_merit)
            elif match.detail:
                return match.convention
            elif self._task.kind == "meets" or not match.convention.call:
                return yes_or_no or match.convention
            else:
                yes_or_no = yes_or_no or match.convention
        is_fair = poor.is_understood and not poor.may_miss_the_wall
        return yes_or_no or (poor.convention if is_fair else None)

    def judge_that_it_crashes_under(self) -> Convention | None:
        """Find a judge's form that a crashing script reads: it then runs longer on more floor."""
        for form in filter(self.tried.__contains__, JUDGES.values()):
            probe = self._probes(form)[0]
            opposite = replace(probe, cells=probe.cells.translate(INVERTED))
            reply = self._ask(form, probe)
            if reply.failure and reply.work > self._ask(form, opposite).work + len(probe.cells):
                return form
        return None

    def _best_in(self, candidates: list[Convention]) -> Match:
        best = Match()
        for candidate in (each._replace(**self._stated) for each in candidates):
            is_new = candidate not in self.tried and _way_in(candidate) not in self._hopeless
            if is_new and self._clock() < self._deadline:
                self.tried[candidate] = None
                best = max(best, self._match(candidate), key=_merit)
            if best.is_understood and best.credit >= _SURE:
                break
        return best

    def _match(self, candidate: Convention) -> Match:
        probes = self._probes(candidate)
        asked = [(probe, self._reply(candidate, probe)) for probe in probes[:_FIRST_PROBES]]
        printed = "\n".join(reply.held.get("printed", "") for _, reply in asked)
        if candidate == JUDGES["cses-1193"] and _YES_AND_A_LENGTH.search(printed):
            return Match(True, _ROUTE, _RIGHT, candidate)  # a right length must not hide bad moves
        readings = {
            reading: None
            for probe, reply in asked
            for reading in self._readings(candidate, probe, reply)
            if reading.answer != "boolean" or reading.place in _PLACES_OF_YES_OR_NO
            if self._credit(reading, probe, read(reading, probe, reply))
            >= (_NEAR if _is_given_back(reading) else _RIGHT)
        }
        if not readings:
            return Match()
        asked += [(probe, self._reply(candidate, probe)) for probe in probes[_FIRST_PROBES:]]
        return self._best_reading([self._scored(each, asked) for each in readings], asked)

    def _reply(self, candidate: Convention, probe: Maze) -> Reply:
        reply = self._ask(candidate, probe)
        self.furthest = max(self.furthest, reply, key=lambda each: each.work)
        if reply.failure and reply.failure.cause == "input":
            self._hopeless.add(_way_in(candidate))
        return reply

    def _probes(self, candidate: Convention) -> list[Maze]:
        task = task_for(Task(), candidate)
        sides = range(task.least_side, task.most_side + 1)
        return [
            probe
            for probe in _probes(self._task.kind == "meets", knows_its_ends(candidate))
            if probe.rows in sides and probe.cols in sides
            if probe.rows == probe.cols or not task.square
        ]

    def _readings(self, candidate: Convention, probe: Maze, reply: Reply) -> Iterator[Convention]:
        """Yield the ways to read a reply that suit the type of what it holds."""
        if is_native(candidate) or candidate in STREAMS.values():
            yield candidate
            return
        for place in [self._stated["place"]] if "place" in self._stated else places(reply.held):
            at = candidate._replace(place=place)
            value = value_at(at, probe, reply)
            if means_no_route(value):
                continue
            if isinstance(value, bool) or self._task.kind == "meets":
                readings = [at._replace(answer="boolean")]
            elif isinstance(value, int | float):
                readings = [at._replace(answer=each) for each in ("steps", "count", "boolean")]
            else:
                readings = _readings_of_a_whole(at, table_of(value, at, probe), probe)
            yield from (each._replace(**self._stated) for each in readings)

    def _scored(self, reading: Convention, asked: list[tuple[Maze, Reply]]) -> Match:
        answers = {probe: read(reading, probe, reply) for probe, reply in asked}
        credits = {probe: self._credit(reading, probe, each) for probe, each in answers.items()}
        on_yes = [credit for probe, credit in credits.items() if self._is_yes(probe)]
        on_no = [credit for probe, credit in credits.items() if not self._is_yes(probe)]
        mean = sum(on_yes) / len(on_yes)
        if reading.answer == "boolean":
            is_understood = sum(on_yes) > _RIGHT and sum(on_no) >= len(on_no) / 2
            return Match(
                is_understood, _YES_OR_NO, (sum(on_yes) + sum(on_no)) / len(asked), reading
            )
        steps = (step for answer in answers.values() for step in pairwise(answer.path))
        if reading.omits and any(cell == to for cell, to in steps):
            return Match()  # it leaves that end out only sometimes
        if _ignores_walls(answers):  # if it reads text, we may have given it the wrong form
            is_a_guess = reading.form != "maze" and "wall" not in self._stated
            is_understood = mean >= _LIKELY and not reading.reads
            return Match(is_understood, _YES_OR_NO, _UNDERSTOOD, reading, is_a_guess)
        # Any small number is sometimes right by chance, above all among many printed lines.
        least_share = _SURE if reading.place.startswith("printed[") else _LIKELY
        if gives(reading) == "length" and on_yes.count(_RIGHT) < least_share * len(on_yes):
            mean = min(mean, _NEAR)
        is_given_back = _is_given_back(reading)
        if mean < (_LIKELY if is_given_back else _SURE):
            return Match(mean >= _UNDERSTOOD and is_given_back, _YES_OR_NO, mean, reading)
        return Match(True, _ROUTE if gives(reading) == "route" else _LENGTH, mean, reading)

    def _best_reading(self, matches: list[Match], asked: list[tuple[Maze, Reply]]) -> Match:
        """A right yes or no does not excuse a wrong route. But visited cells are not a route."""
        best = max(matches, key=_merit)
        routes = (each for each in matches if gives(each.convention) == "route")
        route = max(routes, key=_merit, default=Match())
        if not route.is_understood:
            return best
        if not self._are_visited_cells(route.convention, asked):
            is_yes_or_no = best.convention.answer == "boolean"
            return route._replace(detail=_ROUTE, credit=best.credit) if is_yes_or_no else best
        others = (each for each in matches if gives(each.convention) != "route")
        other = max(others, key=_merit, default=Match())
        if other.credit >= (_SURE if _is_printed(other.convention) else _LIKELY):
            return other
        if _is_printed(route.convention):
            return route._replace(detail=_YES_OR_NO, is_visited_cells=True)
        return best

    def _are_visited_cells(self, reading: Convention, asked: list[tuple[Maze, Reply]]) -> bool:
        """Tell the cells that a search visited from a wrong route.

        They are visited cells if the program calls them so, or shows them even where there is no
        route. So are marks that it prints in the maze itself, if they also cover dead ends.
        """
        if all(self._credit(reading, at, read(reading, at, each)) != _NEAR for at, each in asked):
            return False  # it never has more cells than a route
        has_route = {
            self._is_yes(probe)
            for probe, reply in asked
            if len(cells_shown(reading, probe, _without_visits(reply))) >= _LEAST_SHOWN
        }
        return has_route != {True} or _marks_dead_ends_in_the_maze(reading, asked)

    def _is_yes(self, probe: Maze) -> bool:
        if self._task.kind == "meets":
            return meet(probe).outcome == "meet"
        return least_cost("four", probe) is not None

    def _credit(self, reading: Convention, probe: Maze, answer: Answer) -> float:
        if answer.failure:
            return 0
        if reading.answer == "boolean":
            return answer.yes == self._is_yes(probe)
        if (steps := least_cost("four", probe)) is None:
            return not answer.path and (answer.length or 0) <= 0
        if gives(reading) == "length":
            return _for_a_length(answer, reading, probe, steps)
        return _for_a_route(answer, reading, probe, steps)


def _is_given_back(reading: Convention) -> bool:
    """Tell whether it is returned or printed. What is left in an argument may be no answer."""
    return reading.place.startswith(("result", "printed"))


def _is_printed(reading: Convention) -> bool:
    return reading.place.startswith("printed")


def _without_visits(reply: Reply) -> Reply:
    printed = _ABOUT_VISITS.sub("", reply.held.get("printed", ""))
    return reply._replace(held=reply.held | {"printed": printed})


def _marks_dead_ends_in_the_maze(reading: Convention, asked: list[tuple[Maze, Reply]]) -> bool:
    """The grid is the maze itself if its walls can be told from its floor."""
    if reading.answer != "marked" or not _is_printed(reading):
        return False
    for probe, reply in asked:
        symbols = chain(*table_of(value_at(reading, probe, reply), reading, probe))
        pairs = set(zip(symbols, probe.cells, strict=False))
        if any((each, FLOOR) in pairs for each, cell in pairs if not cell and each != reading.mark):
            return False
    answers = (read(reading, probe, reply) for probe, reply in asked)
    return any(answer.path and any(answer.others) for answer in answers)


def _way_in(candidate: Convention) -> tuple[str, ...]:
    return candidate.call, candidate.sets, candidate.reads, candidate.lines, candidate.form


def _with_the_grid_of(known: Convention | None, candidates: list[Convention]) -> list[Convention]:
    """Once one function has shown how the grid is drawn, no other way is worth trying."""
    drawing = attrgetter("form", "wall", "floor")
    return [each for each in candidates if known is None or drawing(each) == drawing(known)]


def _ignores_walls(answers: dict[Maze, Answer]) -> bool:
    """Tell whether all the probes with the size and the ends of the first get one answer."""
    first, *others = answers
    alike = [each for each in others if (each.rows, each.cols) == (first.rows, first.cols)]
    alike = [each for each in alike if (each.start, each.goal) == (first.start, first.goal)]
    return all(answers[each] == answers[first] for each in alike)


def _readings_of_a_whole(at: Convention, table: list[list[str]], probe: Maze) -> list[Convention]:
    """Return the ways to read a value that is more than a number: a text, a list or an object."""
    on_floor = dict.fromkeys(compress(chain(*table), probe.cells))
    others = ("yes-moves", "directions", "every-route", "steps", "count", "boolean")
    return [
        *(
            at._replace(answer=answer, omits=omits, order=order)
            for order in dict.fromkeys([at.order, *(() if "start" in names_used(at) else ["x-y"])])
            for omits, answer in product(CHOICES["omits"], ("cells", "backwards"))
        ),
        *(at._replace(answer="marked", mark=mark) for mark in [*on_floor][-_MOST_MARKS - 1 :]),
        *(at._replace(answer=answer) for answer in others),
    ]


def _for_a_length(answer: Answer, reading: Convention, probe: Maze, steps: float) -> float:
    """The length under any kind of moves earns full credit. The task decides which is right."""
    if answer.length is None:
        return 0
    length = answer.length - (reading.answer == "count")
    others = least_cost("eight", probe), least_cost("diagonal", replace(probe, diagonal=True))
    if any(isclose(length, each or 0) for each in (steps, *others)):
        return _RIGHT
    most = max(steps + _MOST_STEPS_OFF, sum(probe.cells))  # it may count every cell that it visits
    return _NEAR if steps - _MOST_STEPS_OFF <= length <= most else 0


def _for_a_route(answer: Answer, reading: Convention, probe: Maze, steps: float) -> float:
    path, shown = answer.path, {*answer.path, *chain(*answer.others)}
    has_gaps = len(shown) >= _LEAST_SHOWN and shown < _route_of(probe)
    if not path:
        return _NEAR if has_gaps else 0
    has_its_ends = (path[0], path[-1]) == (probe.start, probe.goal)
    can_be_walked = all(to in steps_from("eight", probe, cell) for cell, to in pairwise(path))
    if reading.answer == "marked":
        return _NEAR if any(answer.others) or not can_be_walked else _RIGHT
    if has_its_ends and can_be_walked:
        return _RIGHT
    if reading.omits:  # we added its ends
        return 0
    is_a_list_of_cells = reading.answer in ("cells", "backwards") and len(path) >= _LEAST_SHOWN
    # A text may hold other pairs of numbers, so there the cells must be on the route.
    is_short = is_a_list_of_cells and (has_gaps if _is_printed(reading) else len(path) <= steps)
    if is_short or len(path) - 1 == steps:
        return _FLAWED
    return _NEAR if has_its_ends or (is_a_list_of_cells and path[0] == probe.start) else 0


@cache
def _route_of(probe: Maze) -> set[Cell]:
    return set(way_to(flood(probe.start, probe.neighbors), probe.goal))


@cache
def _probes(is_meeting: bool, knows_ends: bool) -> list[Maze]:
    """Where the ends can move, a probe has a border, so that a program need not mind the edges."""
    probes = [of_drawing(each.split()) for each in (_MEETINGS if is_meeting else _ROUTES)]
    if is_meeting or not knows_ends:
        return probes
    moved = [replace(probes[at], start=start, goal=goal) for at, start, goal in _OTHER_ENDS]
    return [_in_a_border(probe) for probe in (probes[0], *moved, *probes[1:])]


def _in_a_border(maze: Maze) -> Maze:
    start, goal = ((row + 1, col + 1) for row, col in (maze.start, maze.goal))
    return Maze(maze.rows + 2, maze.cols + 2, bordered(maze), start, goal)
