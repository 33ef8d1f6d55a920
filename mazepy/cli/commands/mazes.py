"""The commands that work on one maze: solve, meet, generate, convert and link."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from typing import Any

from mazepy import formats, generators, meeting, narration, rooms, search
from mazepy.cli.console import aligned, progress_bar, remark, say, say_drawing, say_json, warn
from mazepy.cli.options import (
    add_algorithm,
    add_base,
    add_mask,
    add_rule,
    add_tiling,
    chosen_seed,
    read_mask,
    read_rule,
)
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.writing import (
    FILE_KINDS,
    add_output,
    add_walls,
    check_output,
    save_output,
    say_text,
)
from mazepy.drawing.scene import NOT_OF_ROOMS, contents_of, rooms_to_draw
from mazepy.formats import link as links
from mazepy.formats.writers import thin_text
from mazepy.maze import Maze
from mazepy.meeting import Trail
from mazepy.messages import listed, msg, plural
from mazepy.narration import route_length
from mazepy.rooms import AnyMaze, RoomMaze, check_blocks, size_in_cells
from mazepy.search import SOLVERS, Route, route_cells
from mazepy.search.heuristics import HEURISTICS

LARGEST_DRAWN_SIDE = 250  # a larger maze is drawn only with --show drawing
_SLICE = 65_536  # cells of a path that become JSON at one time
LONGEST_PRINTED_TRAIL = 40


def solve_options(options: ArgumentParser) -> None:
    add_maze(options)
    add_algorithm(options, SOLVERS, None, msg("one that is sure to find the best route"))
    options.add_argument(
        "--diagonal", action="store_true", default=None, help=msg("allow diagonal steps")
    )
    options.add_argument(
        "--budget", type=_number, metavar="N", help=msg("cells that brute force may enter")
    )
    options.add_argument(
        "--heuristic",
        choices=list(HEURISTICS),
        metavar="NAME",
        help=msg("the guess of A* or greedy search: {names}", names=listed(HEURISTICS)),
    )
    options.add_argument(
        "--weight",
        type=_number,
        default=1,
        metavar="W",
        help=msg("what A* multiplies its guess by"),
    )
    options.add_argument(
        "--show",
        choices=("steps", "matrix", "drawing"),
        help=msg("print only this form of the answer"),
    )
    add_output(options, msg("also save the maze with its route"))


def _number(text: str) -> float:
    """Read 1000000 or 1e6. `search.solve` checks its range."""
    try:
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    except ValueError:
        raise ArgumentTypeError(msg("write a number, not {given}", given=repr(text))) from None


def solve(arguments: Namespace) -> None:
    check_output(arguments)
    reading = read_maze(arguments)
    maze = reading.maze
    usual_budget = SOLVERS[arguments.algorithm].budget if arguments.algorithm else None
    total = usual_budget and (arguments.budget or usual_budget)
    with progress_bar(msg("Budget spent") if total else msg("Solving"), total) as progress:
        route = search.solve(
            maze,
            arguments.algorithm,
            diagonal=arguments.diagonal,
            budget=arguments.budget,
            progress=progress,
            heuristic=arguments.heuristic,
            weight=arguments.weight,
        )
    save_output(route, arguments)
    is_thin, moves = arguments.walls == "thin" and isinstance(maze, Maze), None
    if is_thin and isinstance(route.maze, Maze) and route.steps is not None:
        moves = rooms.moves(route.maze, route.steps)
    if arguments.json:
        say(_as_json(route, maze_facts(reading) | ({"moves": moves} if is_thin else {})))
        return
    if arguments.show and route.reason:
        remark(route.reason)
    if arguments.show == "steps":
        say(route_length(route).lower() if route.steps is None else str(route.steps))
    elif arguments.show == "matrix":
        say(aligned(route.matrix()))
    elif arguments.show or (
        isinstance(maze, Maze) and max(maze.rows, maze.cols) <= LARGEST_DRAWN_SIDE
    ):
        _draw(route, arguments)
    if not arguments.show:
        say(f"{_length_text(route, moves)}\n{_work_text(route)}")


def _draw(route: Route[Any], arguments: Namespace) -> None:
    if thin := rooms_to_draw(check_blocks(route.maze, "--show drawing"), arguments.walls):
        say(thin_text(contents_of(route), route.maze, thin))
        return
    say_drawing(route.drawing())
    if arguments.walls == "thin":
        warn(NOT_OF_ROOMS)


def _as_json(route: Route[AnyMaze], facts: Mapping[str, object]) -> str:
    """Write the path in slices, because `json` would first make a list of all its cells."""
    names = "algorithm steps cost explored routes shortest gave_up reason"
    head = json.dumps({**facts, **{name: getattr(route, name) for name in names.split()}})
    path = route_cells(route)
    starts = range(0, len(path), _SLICE)
    cells = ", ".join(json.dumps([*path[at : at + _SLICE]])[1:-1] for at in starts)
    return f'{head[:-1]}, "path": [{cells}]}}'


def _length_text(route: Route[AnyMaze], moves: int | None) -> str:
    caveat = route.reason or (None if route.shortest else msg("perhaps not the best"))
    length = route_length(route)
    if moves is not None:
        length = plural(
            "{length}, or {count:,} move between rooms",
            "{length}, or {count:,} moves between rooms",
            moves,
            length=length,
        )
    return msg("{length} ({caveat})", length=length, caveat=caveat) if caveat else length


def _work_text(route: Route[AnyMaze]) -> str:
    solver = SOLVERS[route.algorithm].title
    cells = plural("{count:,} cell", "{count:,} cells", route.explored)
    if isinstance(route.maze, RoomMaze):
        cells = plural("{count:,} room", "{count:,} rooms", route.explored)
    if route.routes is None:
        return msg("{solver} explored {cells}.", solver=solver, cells=cells)
    routes = plural("{count:,} route", "{count:,} routes", route.routes)
    return msg(
        "{solver} explored {cells} and completed {routes}.",
        solver=solver,
        cells=cells,
        routes=routes,
    )


def meet_options(options: ArgumentParser) -> None:
    add_maze(options)
    add_rule(options)
    add_output(options, msg("also save the maze with both trails"))


def meet(arguments: Namespace) -> None:
    check_output(arguments)
    rule, reading = read_rule(arguments), read_maze(arguments)
    maze = reading.maze
    with progress_bar(msg("Walking"), None):
        walk = meeting.meet(maze, rule=rule)
    save_output(walk, arguments)
    if aside := narration.on_ends(maze):
        remark(aside)
    if arguments.json:
        result = {"outcome": walk.outcome, "step": walk.step, "cell": walk.cell}
        say_json(maze_facts(reading) | result)
    else:
        headline, detail = narration.outcome(walk)
        say(f"{headline}. {detail}\nA: {_trail_text(walk.trail_a)}\nB: {_trail_text(walk.trail_b)}")


def _trail_text(trail: Trail) -> str:
    cells = " ".join(f"({row},{col})" for row, col in trail[: LONGEST_PRINTED_TRAIL + 1])
    return f"{cells} ..." if trail.steps > LONGEST_PRINTED_TRAIL else cells


def generate_options(options: ArgumentParser) -> None:
    add_tiling(options)
    add_algorithm(options, generators.GENERATORS, "backtracker", "backtracker")
    options.add_argument(
        "--seed", type=int, metavar="N", help=msg("the same seed gives the same maze")
    )
    options.add_argument(
        "--braid",
        type=float,
        default=0.0,
        metavar="SHARE",
        help=msg("dead ends to open, from 0 to 1"),
    )
    options.add_argument(
        "--rooms", action="store_true", help=msg("the size counts rooms, not cells")
    )
    add_mask(options)
    add_output(options, msg("save the maze instead of printing it"))


def generate(arguments: Namespace) -> None:
    check_output(arguments)
    rows, cols = arguments.size
    if arguments.rooms and cols is not None and not arguments.tiling:
        # A border takes two cells, as one more room with its door does.
        border = arguments.algorithm == "micromouse"
        rows, cols = size_in_cells(rows + border, cols + border)
    with chosen_seed(arguments) as seed, progress_bar(msg("Generating"), None):
        maze = generators.generate(
            rows,
            cols,
            arguments.algorithm,
            seed=seed,
            braid=arguments.braid,
            mask=read_mask(arguments),
            tiling=arguments.tiling,
        )
    save_output(maze, arguments)
    if arguments.json or (arguments.tiling and arguments.output is None):  # no text can draw it
        say(formats.dumps(maze, "json"))
    elif arguments.output is None:
        say_text(maze, arguments)


def convert_options(options: ArgumentParser) -> None:
    add_maze(options)
    add_walls(options)
    summary = msg("a file ending in one of {kinds}", kinds=FILE_KINDS)
    options.add_argument("output", metavar="OUT", help=summary)


def convert(arguments: Namespace) -> None:
    check_output(arguments)
    reading = read_maze(arguments)
    save_output(reading.maze, arguments)
    if arguments.json:
        say_json(maze_facts(reading))


def link_options(options: ArgumentParser) -> None:
    add_maze(options)
    add_base(options)


def link(arguments: Namespace) -> None:
    reading = read_maze(arguments)
    address = links.link(reading.maze, arguments.base)
    if len(address) > links.LONGEST_PRACTICAL:
        warn(msg("mail and chat may cut off a link of {length:,} characters", length=len(address)))
    if arguments.json:
        say_json({"link": address, "warnings": reading.warnings})
    else:
        say(address)
