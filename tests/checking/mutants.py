"""Makes wrong solvers out of right ones, and finds which of them a list of mazes catches."""

import ast
import signal
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf, isclose
from random import Random
from typing import NamedTuple

from mazepy import Maze, generate, meet
from mazepy.checking.tasks import allows, steps_from
from mazepy.maze import DIRECTIONS, bordered, split_rows
from tests.checking import solvers

SWAPS = {
    ast.Lt: (ast.LtE, ast.Gt, ast.NotEq),
    ast.LtE: (ast.Lt,),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq, ast.Gt),
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
TWINS = [("r", "c"), ("nr", "nc"), ("dr", "dc"), ("rows", "cols"), ("start", "goal")]
TWINS += [("cell", "near"), ("down", "across"), ("min", "max"), ("a", "b")]
TWIN_OF = dict(TWINS) | {second: first for first, second in TWINS}


class Mutant(NamedTuple):
    change: str  # in words
    source: str
    form: str  # of its answer


class TooSlowError(Exception):
    pass


def right_solver(task, rng, held_out):
    """Return a solver for the task, in a style drawn by lot, that `finished` has yet to fill in."""
    if task.kind == "meets":
        return Mutant("meets", solvers.HELD_OUT_MEETS if held_out else solvers.MEETS, "meets")
    searches = solvers.HELD_OUT_SEARCHES if held_out else solvers.SEARCHES
    has_costs = task.terrain or task.moves == "diagonal"
    names = [name for name in searches for _ in range(3 if name.startswith("A*") else 1)]
    name = rng.choice([name for name in names if not (has_costs and "-first" in name)])
    form = rng.choice(["route", "route", "length"]) if task.shortest else "route"
    if name.startswith("depth") and task.shortest:
        form = "boolean"
    around = solvers.ON_A_MAZE if task.moves != "eight" and rng.random() < 0.3 else None
    estimate = solvers.ESTIMATE if "estimate" in searches[name] else ""
    parts = [around or solvers.ON_A_GRID, estimate, searches[name], solvers.ANSWERS[form]]
    return Mutant(f"{name}, {form}", "".join(parts) + solvers.SOLVE, form)


def finished(solver, task, rng):
    """Choose the order of neighbors, the heuristic and the tie-break."""
    steps = DIRECTIONS[:4] if task.moves == "four" else DIRECTIONS
    choices = {
        "STEPS": rng.sample(steps, len(steps)),
        "CUTS_CORNERS": task.moves == "eight",
        "HEURISTIC": rng.choice(solvers.HEURISTICS[task.moves]),
        "TIE": rng.choice(solvers.TIES),
        "BACKWARDS": not task.terrain and rng.random() < 0.3,
    }
    change, source, form = solver
    for name, choice in choices.items():
        if name in source:
            change, source = f"{change}; {name} {choice}", source.replace(name, str(choice))
    return Mutant(change, source, form)


def planted(task, count, held_out=False, seed=1):
    """Return solvers that each have a mistake of thought."""
    rng, found = Random(seed + 1000 * held_out), {}
    for _ in range(count):
        change, source, form = right_solver(task, rng, held_out)
        fits = [(old, new) for old, news in solvers.MISTAKES.items() for new in news]
        if task.moves != "diagonal":
            fits = [(old, new) for old, new in fits if "sqrt" not in old and "[r][nc]" not in old]
        old, new = rng.choice([(old, new) for old, new in fits if old in source])
        mutant = Mutant(f"{change}: {old!r} as {new!r}", source.replace(old, new), form)
        mutant = finished(mutant, task, rng)
        found[mutant.source] = mutant
    return list(found.values())


def automatic(task, count, held_out=False, seed=1):
    """Return solvers that each have one operator, number, name or statement changed."""
    rng, found = Random(seed + 1000 * held_out), {}
    for _ in range(count):
        change, source, form = finished(right_solver(task, rng, held_out), task, rng)
        tree = ast.parse(source)
        node, field, value = rng.choice([edit for node in ast.walk(tree) for edit in edits(node)])
        before = ast.unparse(node)
        setattr(node, field, value)
        change += f": line {node.lineno}, {before[:60]!r} as {ast.unparse(node)[:60]!r}"
        found[ast.unparse(tree)] = Mutant(change, ast.unparse(tree), form)
    return list(found.values())


def edits(node):
    """Yield (node, field, new value)."""
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in SWAPS.get(type(op), ()):
                    yield node, "ops", [*ops[:at], other(), *ops[at + 1 :]]
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from ((node, "op", other()) for other in SWAPS.get(type(op), ()))
        case ast.Constant(value=int(value)):
            yield node, "value", value + 1
        case ast.Name(id=name, ctx=ast.Load()) if name in TWIN_OF:
            yield node, "id", TWIN_OF[name]
        case ast.If(body=body) | ast.For(body=body) | ast.While(body=body):
            for at in range(len(body)):
                yield node, "body", [*body[:at], ast.Pass(), *body[at + 1 :]]


def first_failure(mutant, task, mazes):
    """Return the first maze that it gets wrong. To run out of time is wrong only on a small one."""

    def stop(_, frame):
        if frame.f_globals is not globals():  # the signal can come just after the answer
            raise TooSlowError

    names = {}
    exec(solvers.PRELUDE + mutant.source, names)
    earlier = signal.signal(signal.SIGVTALRM, stop)
    try:
        for maze in mazes:
            grid = split_rows(maze.cells, maze.cols)
            names.update(maze=maze, grid=grid, rows=maze.rows, cols=maze.cols)
            names.update(start=maze.start, goal=maze.goal)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05 + len(maze.cells) / 100_000)
            try:
                answer = names["solve"]()
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            except TooSlowError:
                return maze if len(maze.cells) < 1000 else None
            except Exception:
                return maze
            if not is_right(answer, mutant.form, task, maze):
                return maze
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def is_right(answer, form, task, maze):
    if form == "meets":
        return answer == they_meet(maze)
    best = cheapest(task.moves, maze)
    if form == "boolean":
        return answer == (best < inf)
    if form == "length":
        return isinstance(answer, int | float) and isclose(answer, best if best < inf else -1)
    if not answer or best == inf:
        return not answer and best == inf
    if (answer[0], answer[-1]) != (maze.start, maze.goal):
        return False
    cost = route_cost(task.moves, maze, tuple(answer))
    return isclose(cost, best) if task.shortest else cost < inf


def price(moves, maze, cell, near):
    return maze.cost(near) * (dist(cell, near) if moves == "diagonal" else 1)


@cache
def route_cost(moves, maze, route):
    return sum(
        price(moves, maze, cell, near) if near in steps_from(moves, maze, cell) else inf
        for cell, near in pairwise(route)
    )


@cache
def cheapest(moves, maze):
    heap, done = [(0, maze.start)] if maze.is_open(maze.start) else [], set()
    while heap:
        cost, cell = heappop(heap)
        if cell == maze.goal:
            return cost
        if cell not in done:
            done.add(cell)
            for near in steps_from(moves, maze, cell):
                if near not in done:
                    heappush(heap, (cost + price(moves, maze, cell, near), near))
    return inf


@cache
def they_meet(maze):
    return meet(maze).outcome == "meet"


def brute_force_mazes(task, count):
    """Return random mazes within the task, made in other ways than a check makes its own."""
    rng, mazes, rim = Random(2), [], 2 * task.border
    least, most = max(task.least_side - rim, 1), task.most_side - rim
    while len(mazes) < count:
        top = 101 if len(mazes) >= count - 6 else rng.choice((4, 6, 8, 10, 14))
        rows, cols = (max(min(rng.randint(top // 3, top), most), least) for _ in range(2))
        cols = rows if task.square else cols
        if rng.random() < (0.7 if top > 14 else 0.1):
            style = rng.choice(("backtracker", "braid", "caves"))
            cells = generate(rows, cols, style, seed=rng.randrange(10**9)).cells
        else:
            share = rng.uniform(0.1, 0.5 if task.moves == "eight" else 0.35)
            cells = bytes(rng.random() > share for _ in range(rows * cols))
        if task.terrain and rng.random() < 0.7:
            cells = bytes(cell and rng.choice((1, 1, 1, 2, 3, 5, 9)) for cell in cells)
        ends = [(0, 0), (rows - 1, cols - 1)]
        if task.ends != "corners":
            ends = [(rng.randrange(rows), rng.randrange(cols)) for _ in ends]
        maze = Maze(rows, cols, cells, *ends, task.moves == "diagonal" and rng.random() < 0.8)
        if task.border:
            ends = [(row + 1, col + 1) for row, col in ends]
            maze = Maze(rows + rim, cols + rim, bordered(maze), *ends, maze.diagonal)
        # Few random mazes have a route, and those tell the most.
        if allows(task, maze) and (cheapest(task.moves, maze) < inf or rng.random() < 0.1):
            mazes.append(maze)
    return mazes
