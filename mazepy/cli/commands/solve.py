"""`mazepy solve`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from mazepy import search
from mazepy.cli.console import progress_bar, remark, say, say_drawing, say_json, table
from mazepy.cli.options import add_algorithm
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.writing import add_output, check_output, save_output
from mazepy.messages import listed, msg, plural
from mazepy.narration import route_length
from mazepy.search import SOLVERS, Route
from mazepy.search.heuristics import HEURISTICS

SUMMARY = msg("find a route from the start to the goal")
LARGEST_DRAWN_SIDE = 250  # without being asked


def add_options(options: ArgumentParser) -> None:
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
    """Read 1000000 or 1e6. Whether it will do is for `solve` to say."""
    try:
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    except ValueError:
        raise ArgumentTypeError(msg("write a number, not {given}", given=repr(text))) from None


def solve(arguments: Namespace) -> None:
    check_output(arguments)
    maze = read_maze(arguments)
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
    if arguments.json:
        names = "algorithm steps cost path explored routes shortest gave_up reason"
        say_json(maze_facts(maze) | {name: getattr(route, name) for name in names.split()})
        return
    if arguments.show and route.reason:
        remark(route.reason)
    if arguments.show == "steps":
        say(route_length(route).lower() if route.steps is None else str(route.steps))
    elif arguments.show == "matrix":
        say(table(route.matrix()))
    elif arguments.show or max(maze.rows, maze.cols) <= LARGEST_DRAWN_SIDE:
        say_drawing(route.drawing())
    if not arguments.show:
        say(f"{_result(route)}\n{_work(route)}")


def _result(route: Route) -> str:
    caveat = route.reason or (None if route.shortest else msg("perhaps not the best"))
    length = route_length(route)
    return msg("{length} ({caveat})", length=length, caveat=caveat) if caveat else length


def _work(route: Route) -> str:
    solver = SOLVERS[route.algorithm].title
    cells = plural("{count:,} cell", "{count:,} cells", route.explored)
    if route.routes is None:
        return msg("{solver} explored {cells}.", solver=solver, cells=cells)
    routes = plural("{count:,} route", "{count:,} routes", route.routes)
    return msg(
        "{solver} explored {cells} and completed {routes}.",
        solver=solver,
        cells=cells,
        routes=routes,
    )
