"""The Solve view's answer: routes, the work behind them, and each solver's trace."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import inf, isclose

from app import words
from app.show import tracery
from app.show.shot import Cue, Picture, Progress, Question, Shot
from mazepy.maze import is_plain
from mazepy.narration import counted, route_length
from mazepy.search import SOLVERS, Route, count_routes, distances, solve
from mazepy.search.marks import UNSEEN, VISITED, route_marks
from mazepy.search.replay import Replay, replay

BRUTE_FORCE = "brute-force"
MOST_CELLS_TO_COUNT_ROUTES = 20_000  # past this, routes are counted only with the heat map
MOST_CELLS_TO_PLAY = 6_500_000  # over all panes; a trace takes up to 100 bytes a cell
LONGEST_OUTLINE = 10_000  # cells of a route; a longer one shows well enough as pixels
LONGEST_MOVING_OUTLINE = 2_500


class Solving:
    """Solves at once; a trace, the distances and the route count wait until they are wanted."""

    def __init__(self, question: Question, progress: Progress) -> None:
        self._maze = maze = question.maze
        self._solvers = question.solvers
        self._replays: dict[str, Replay] = {}
        if BRUTE_FORCE in question.solvers:  # too slow to run twice
            self._replays[BRUTE_FORCE] = replay(maze, BRUTE_FORCE, progress=progress)
        self._routes = [
            self._replays[name].route if name in self._replays else solve(maze, name)
            for name in question.solvers
        ]
        can_play = len(maze.cells) * len(self._routes) <= MOST_CELLS_TO_PLAY
        self._length = max(route.explored for route in self._routes) if can_play else 0
        self._superlative = "shortest" if is_plain(maze) else "cheapest"
        self._best = next((route for route in self._routes if route.shortest), None) or solve(maze)

    def shoot(self, cue: Cue) -> Shot:
        first = self._routes[0]
        if cue.step is None or (cue.heat and cue.step >= self._length):
            pictures = self._answers
            if cue.heat:
                labels = self._labels(cue, self._distance)
                pictures = [each._replace(heat=self._heat, labels=labels) for each in pictures]
        else:
            pictures = [self._traced(route, cue.step, cue) for route in self._routes]
        return Shot(
            headline=route_length(first),
            detail=self._verdict(first, cue).strip(),
            caption=self._caption(cue, pictures[0]),
            length=self._length,
            pictures=tuple(pictures),
            table=self._table,
        )

    # Words

    def _is_best(self, route: Route) -> bool:
        costs = route.cost, self._best.cost
        return costs[0] is not None and costs[1] is not None and isclose(costs[0], costs[1])

    def _verdict(self, route: Route, cue: Cue) -> str:
        best = self._superlative
        if self._best.steps is None:
            shading = " The shaded cells are all that the start can reach."
            can_set_off = self._maze.is_open(self._maze.start)
            return words.sentence(self._best.reason or "") + shading * can_set_off
        # A solver that gives up goes on to say what it cannot know, but the page does know.
        reason = words.sentence((route.reason or "").partition(";")[0])
        if route.steps is None:
            return f"{reason} There is a route: {route_length(self._best)}."
        if not self._is_best(route):
            return f"{reason} This is not the {best} route, which takes {route_length(self._best)}."
        if len(self._maze.cells) > MOST_CELLS_TO_COUNT_ROUTES and not cue.heat:
            rank = f"a {best} route"
        elif self._route_count == 1:
            rank = f"the only {best} route"
        else:
            rank = f"one of {counted(self._route_count, f'{best} route')}"
        caveat = "" if route.shortest else ", though the solver does not promise one"
        return f"{reason} This is {rank}{caveat}."

    def _caption(self, cue: Cue, picture: Picture) -> str:
        if not self._length:
            is_searched = self._routes[0].explored > 0
            return "There are too many cells to play the search back." * is_searched
        if cue.step is None:
            return "Press play to watch the search."
        if picture.head is None or len(self._routes) > 1:
            return f"Step {cue.step:,}."
        return f"Step {cue.step:,}: working on {picture.head}."

    @cached_property
    def _table(self) -> tuple[tuple[str, ...], ...]:
        """Each solver's work, and its route."""
        routes = self._routes + [solve(self._maze, name) for name in _beside(self._solvers)]
        return tuple(
            (SOLVERS[route.algorithm].title, self._work(route), self._result(route))
            for route in routes
        )

    def _work(self, route: Route) -> str:
        tried = "" if route.routes is None else f"\n{counted(route.routes, 'route')} tried"
        return f"{route.explored:,}{tried}"

    def _result(self, route: Route) -> str:
        is_worse = route.steps is not None and not self._is_best(route)
        return route_length(route) + "\nnot the best" * is_worse

    # Pictures

    @cached_property
    def _answers(self) -> list[Picture]:
        if self._best.steps is None:
            marks = bytes([VISITED if cost < inf else UNSEEN for cost in self._distances])
            return [Picture(SOLVERS[route.algorithm].title, marks) for route in self._routes]
        return list(map(self._answer, self._routes))

    def _answer(self, route: Route) -> Picture:
        marks, is_short = route_marks(route), 0 < len(route.path) <= LONGEST_OUTLINE
        outline = tracery.outline(marks, self._maze.cols, self._maze.goal) if is_short else ""
        return Picture(SOLVERS[route.algorithm].title, marks, outline=outline)

    def _traced(self, route: Route, step: int, cue: Cue) -> Picture:
        name = route.algorithm
        if name not in self._replays:
            self._replays[name] = replay(self._maze, name)
        traced = self._replays[name]
        frame = traced.frame(min(step, traced.length))
        title = SOLVERS[name].title + (" ✓" if route.path else " ✗") * (step >= traced.length)
        picture = Picture(title, frame.marks, labels=self._labels(cue, traced.distance))
        if frame.head is None:
            return picture
        head, outline = divmod(frame.head, self._maze.cols), ""
        if (traced.distance(frame.head) or inf) <= LONGEST_MOVING_OUTLINE:
            outline = tracery.outline(frame.marks, self._maze.cols, head)
        return picture._replace(head=head, outline=outline)

    def _labels(self, cue: Cue, distance: Callable[[int], float | None]) -> dict[int, str]:
        if cue.labelled is None:
            return {}
        rows, cols = cue.labelled
        indices = (row * self._maze.cols + col for row in rows for col in cols)
        return {at: words.label(cost) for at in indices if (cost := distance(at)) is not None}

    def _distance(self, index: int) -> float | None:
        return self._distances[index] if self._distances[index] < inf else None

    @cached_property
    def _distances(self) -> Sequence[float]:
        return distances(self._maze)

    @cached_property
    def _heat(self) -> bytes:
        scale = 254 / max(max((cost for cost in self._distances if cost < inf), default=0), 1)
        return bytes([1 + int(cost * scale) if cost < inf else 0 for cost in self._distances])

    @cached_property
    def _route_count(self) -> int:
        return count_routes(self._maze)


def blank_table(solvers: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Return the table without its figures, to keep its place until they come."""
    return tuple((SOLVERS[name].title, "…", "…") for name in solvers + _beside(solvers))


def _beside(solvers: tuple[str, ...]) -> tuple[str, ...]:
    """A solver on its own is measured against breadth-first."""
    return ("bfs",) if len(solvers) == 1 and solvers != ("bfs",) else ()
