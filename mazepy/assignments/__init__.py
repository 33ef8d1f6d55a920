"""An assignment as a plain value, the mazes of its parts, and a short course of examples."""

from dataclasses import replace
from functools import lru_cache
from pkgutil import get_data
from typing import NamedTuple

from mazepy.checking.tasks import MOST_SIDE, Task, allows, least_cost
from mazepy.errors import MazeError
from mazepy.generators import generate
from mazepy.generators.randomness import Randomness
from mazepy.maze import FLOOR, MAX_COST, Maze, bordered, is_plain
from mazepy.meeting import meet
from mazepy.messages import msg
from mazepy.rooms.contest import arena
from mazepy.search import solve

# The rules of an assignment that names no task. Without a name, a program could select its own.
OWN_TASK = Task("assignment", asks="length")
PLAIN_MAZES_ONLY = msg("the moves eight and right-down cannot have terrain or diagonal steps")
COURSE = {
    "1-breadth-first": msg("Breadth-first search"),
    "2-dijkstra": msg("Dijkstra’s algorithm"),
    "3-astar": msg("A* search"),
    "4-meeting": msg("Do the walkers meet?"),
}

_WORST_TIES = 0.9999  # with this weight, A* explores every cell that ties with the goal
_SEEDS = 2**31
_TRIES = 20  # at generating one maze that keeps to the rules
_GOALS_TRIED = 4  # the farthest of these is taken, so that a search has something to do


class NamedMaze(NamedTuple):
    name: str
    maze: Maze


class Generated(NamedTuple):
    """A recipe for mazes. It gives the same ones on every machine, and in every release."""

    number: int = 10
    rows: int = 21
    cols: int = 21
    algorithm: str = "braid"
    seed: int = 1


class Limit(NamedTuple):
    """On all of a part's mazes together, a program may explore `times` the solver's cells."""

    solver: str = "astar"
    times: float = 1.5


class AssignmentPart(NamedTuple):
    """A program earns all of its points or none: it must be right on every maze, or trial."""

    name: str
    points: float = 1
    task: Task = OWN_TASK
    mazes: tuple[NamedMaze, ...] = ()
    generated: Generated | None = None
    trials: bool = False
    hidden: bool = False
    limit: Limit | None = None


class Assignment(NamedTuple):
    """`withheld` is the points of the hidden parts, in a copy that leaves those parts out."""

    title: str = ""
    text: str = ""
    starter: str = ""
    task: Task = OWN_TASK
    forbidden: tuple[str, ...] = ()  # Python modules
    parts: tuple[AssignmentPart, ...] = ()
    withheld: float = 0

    @property
    def points(self) -> float:
        return total([*(part.points for part in self.parts), self.withheld])


def total(points: list[float]) -> float:
    """Add up points, so that 0.1 and 0.2 make 0.3, and a whole number has no decimal point."""
    added = round(sum(points), 6)
    return int(added) if added == int(added) else added


def for_students(assignment: Assignment) -> Assignment:
    hidden = [part.points for part in assignment.parts if part.hidden]
    return assignment._replace(
        parts=tuple(part for part in assignment.parts if not part.hidden),
        withheld=total([*hidden, assignment.withheld]),
    )


@lru_cache(maxsize=128)
def mazes_of(part: AssignmentPart) -> tuple[NamedMaze, ...]:
    """Return its own mazes, and then the generated ones. Their names do not show the seed."""
    made = _generated(part.generated, part.task) if part.generated else []
    names = [f"{part.name} {number}" for number in range(1, len(made) + 1)]
    return (*part.mazes, *map(NamedMaze, names, made))


def most_explored(part: AssignmentPart, limit: Limit) -> int:
    return int(limit.times * _explored_by(limit.solver, part))


def doubts(part: AssignmentPart) -> list[str]:
    """Return warnings about a part that is valid, but whose marks would be unfair."""
    mazes = [maze for _, maze in mazes_of(part)]
    found: list[str] = []
    if mazes and part.task.kind == "meets":
        if len({meet(maze).outcome == "meet" for maze in mazes}) == 1:
            found.append(msg("the answer is the same on each of its mazes, so a guess passes"))
    elif mazes and not any(least_cost(task_on(part.task, m).moves, m) is not None for m in mazes):
        found.append(msg("none of its mazes has a route, so a program that finds none passes"))
    if part.limit and part.limit.solver == "astar":
        most = most_explored(part, part.limit)
        if (blind := _explored_by("dijkstra", part)) <= most:
            words = msg(
                "a search with no estimate explores {cells:,} cells, within the limit of {most:,}",
                cells=blind,
                most=most,
            )
            found.append(words)
        if (unlucky := _explored_by("astar", part, _WORST_TIES)) > most:
            words = msg(
                "a right A* that breaks ties another way explores {cells:,} cells, "
                "over the limit of {most:,}",
                cells=unlucky,
                most=most,
            )
            found.append(words)
    return found


def _explored_by(solver: str, part: AssignmentPart, weight: float = 1) -> int:
    return sum(solve(maze, solver, weight=weight).explored for _, maze in mazes_of(part))


def task_on(task: Task, maze: Maze) -> Task:
    """Return the rules for one maze, which keeps its own terrain, diagonal steps and size."""
    if task.most_side == Task().most_side:  # no rule limits it
        task = task._replace(most_side=MOST_SIDE)
    if task.moves in ("eight", "right-down"):
        return task
    return task._replace(terrain=True, moves="diagonal" if maze.diagonal else "four")


def under_rules(task: Task, maze: Maze) -> Maze:
    """Give a teacher's maze the task's diagonal steps. Refuse one that the task rules out."""
    if task.kind == "mouse":
        return arena(maze)
    maze = replace(maze, diagonal=True) if task.moves == "diagonal" else maze
    rules = task_on(task, maze)._replace(walled_ends=task.walled_ends or task.routes == "maybe")
    if allows(rules, maze):
        return maze
    if rules.moves in ("eight", "right-down") and not is_plain(maze):
        raise MazeError(PLAIN_MAZES_ONLY)
    loosest = Task(most_side=MOST_SIDE, walled_ends=True, moves=rules.moves, terrain=True)
    broken = (
        "sides" if name.endswith("_side") else name
        for name in ("least_side", "most_side", "square", "small", "ends", "border", "routes")
        if not allows(loosest._replace(**{name: getattr(rules, name)}), maze)
    )
    rule = next(broken, "walled_ends")
    raise MazeError(msg("this maze does not keep to the rule {rule}", rule=repr(rule)))


def _generated(recipe: Generated, task: Task) -> list[Maze]:
    chance, mazes = Randomness(recipe.seed), []
    for _ in range(recipe.number):
        for tried in range(1, _TRIES + 1):
            try:
                mazes.append(under_rules(task, _one_maze(recipe, task, chance)))
                break
            except MazeError:
                if tried == _TRIES:
                    raise
    return mazes


def _one_maze(recipe: Generated, task: Task, chance: Randomness) -> Maze:
    if task.kind == "mouse":  # its sizes count rooms
        seed = chance.below(_SEEDS)
        return arena(
            generate(recipe.rows, recipe.cols, recipe.algorithm, seed=seed, tiling="square")
        )
    rows, cols = (side - 2 * task.border for side in (recipe.rows, recipe.cols))
    maze = generate(rows, cols, recipe.algorithm, seed=chance.below(_SEEDS))
    if task.ends != "corners":
        floor = [divmod(at, maze.cols) for at, cell in enumerate(maze.cells) if cell]
        start, *goals = (chance.choice(floor) for _ in range(1 + _GOALS_TRIED))
        goal = max(goals, key=lambda cell: abs(cell[0] - start[0]) + abs(cell[1] - start[1]))
        maze = replace(maze, start=start, goal=goal)
    if task.terrain:
        costs = [cell and FLOOR + chance.below(2) * chance.below(MAX_COST) for cell in maze.cells]
        for row, col in (maze.start, maze.goal):  # a mark in the grid would hide their cost
            costs[row * maze.cols + col] = FLOOR
        maze = replace(maze, cells=bytes(costs))
    if task.border:
        start, goal = ((row + 1, col + 1) for row, col in (maze.start, maze.goal))
        maze = Maze(recipe.rows, recipe.cols, bordered(maze), start, goal)
    return maze


def course_toml(name: str) -> str:
    """Return the TOML of the assignment that has this name in `COURSE`."""
    return (get_data(__name__, f"course/{name}.toml") or b"").decode().replace("\r\n", "\n")
