"""What each command does. The answer goes to standard output; all else to standard error."""

import json
import random
import sys
from argparse import Namespace
from dataclasses import asdict

import mazepy
from mazepy import formats
from mazepy.cli import reports
from mazepy.cli.console import progress_bar, remark, say, say_drawing
from mazepy.errors import MazeError
from mazepy.formats.link import LONGEST_PRACTICAL
from mazepy.maze import Maze
from mazepy.narration import on_ends, route_length
from mazepy.search.brute_force import DEFAULT_BUDGET

LARGEST_DRAWN_SIDE = 250  # without being asked


def solve(arguments: Namespace) -> None:
    maze = _read_maze(arguments)
    with progress_bar("Budget spent", arguments.budget or DEFAULT_BUDGET) as progress:
        route = mazepy.solve(
            maze,
            arguments.algorithm,
            diagonal=arguments.diagonal,
            budget=arguments.budget,
            progress=progress,
        )
    if arguments.output is not None:
        mazepy.save(route, arguments.output)
    if arguments.json:
        names = "algorithm steps cost path explored routes shortest gave_up reason"
        _say_json(_facts(maze) | {name: getattr(route, name) for name in names.split()})
        return
    if arguments.show and route.reason:
        remark(route.reason)
    if arguments.show == "steps":
        say(route_length(route).lower() if route.steps is None else str(route.steps))
    elif arguments.show == "matrix":
        say(reports.table(route.matrix()))
    elif arguments.show or max(maze.rows, maze.cols) <= LARGEST_DRAWN_SIDE:
        say_drawing(route.drawing())
    if not arguments.show:
        say(reports.route_summary(route))


def meet(arguments: Namespace) -> None:
    maze = _read_maze(arguments)
    walk = mazepy.meet(maze, hands=arguments.hands)
    if arguments.output is not None:
        mazepy.save(walk, arguments.output)
    if aside := on_ends(maze):
        remark(aside)
    if arguments.json:
        _say_json(_facts(maze) | {"outcome": walk.outcome, "step": walk.step, "cell": walk.cell})
    else:
        say(reports.walk_summary(walk))


def count(arguments: Namespace) -> None:
    rows, cols = arguments.size
    with progress_bar(f"Counting {rows}x{cols}") as progress:
        census = mazepy.count(
            rows,
            cols,
            arguments.method,
            jobs=arguments.jobs,
            checkpoint=arguments.checkpoint,
            progress=progress,
        )
    if arguments.json:
        _say_json({name: value for name, value in asdict(census).items() if value is not None})
    else:
        say(reports.census_summary(census))


def generate(arguments: Namespace) -> None:
    (rows, cols), seed = arguments.size, arguments.seed
    if seed is None:
        seed = random.randrange(10**6)
    maze = mazepy.generate(rows, cols, arguments.algorithm, seed=seed, braid=arguments.braid)
    if arguments.seed is None:
        remark(f"made with --seed {seed}")
    if arguments.output is not None:
        mazepy.save(maze, arguments.output)
    if arguments.output is None or arguments.json:
        say(mazepy.dumps(maze, "json" if arguments.json else "text"))


def convert(arguments: Namespace) -> None:
    maze = _read_maze(arguments)
    mazepy.save(maze, arguments.output)
    if arguments.json:
        _say_json(_facts(maze))


def link(arguments: Namespace) -> None:
    address = mazepy.link(_read_maze(arguments), arguments.base)
    if len(address) > LONGEST_PRACTICAL:
        remark(f"warning: mail and chat may cut off a link of {len(address):,} characters")
    say(json.dumps({"link": address}) if arguments.json else address)


def _read_maze(arguments: Namespace) -> Maze:
    """Read FILE, and report what was assumed."""
    if getattr(arguments, "output", None) is not None:
        formats.format_of(arguments.output)  # refuse a bad name before any slow work
    reading = mazepy.read(
        _content(arguments.file),
        start=arguments.start,
        goal=arguments.goal,
        invert=arguments.invert,
    )
    size = f"{reading.maze.rows}x{reading.maze.cols}"
    remark("; ".join([f"read {size} as {reading.format}", *reading.notes]))
    for warning in reading.warnings:
        remark(f"warning: {warning}")
    return reading.maze


def _content(name: str) -> str | bytes:
    if name != "-":
        return formats.fetch(name)
    if sys.stdin is None:
        raise MazeError("standard input is closed")
    return formats.read_stream(sys.stdin.buffer)


def _facts(maze: Maze) -> dict[str, object]:
    return {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goal": maze.goal}


def _say_json(fields: dict[str, object]) -> None:
    say(json.dumps(fields))
