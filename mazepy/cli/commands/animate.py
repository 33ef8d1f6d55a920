"""`mazepy animate`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from mazepy import meeting
from mazepy.cli.console import progress_bar, say_json, warn
from mazepy.cli.options import add_rule, read_rule
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.writing import add_walls, is_same_file
from mazepy.drawing.scene import NOT_OF_ROOMS, rooms_to_draw
from mazepy.errors import MazeError
from mazepy.formats import animating
from mazepy.messages import listed, msg
from mazepy.rooms import RoomMaze, check_blocks
from mazepy.search import SOLVERS

SUMMARY = msg("save a search, a race or the walk as a moving picture")


def add_options(options: ArgumentParser) -> None:
    add_maze(options)
    add = options.add_argument
    add("output", metavar="OUT", help=msg("a .gif or an .svg; with --step, also a .png"))
    subject = options.add_mutually_exclusive_group()
    subject.add_argument(
        "--algorithm",
        choices=SOLVERS,
        action="append",
        metavar="NAME",
        help=msg("{names}; repeat it for a race", names=listed(SOLVERS)),
    )
    subject.add_argument("--meet", action="store_true", help=msg("show the two wall followers"))
    add("--diagonal", action="store_true", help=msg("allow diagonal steps"))
    add("--step", type=int, metavar="N", help=msg("show this step alone"))
    add("--seconds", type=float, default=8, metavar="N", help=msg("playing time (default: 8)"))
    add_walls(options)
    add_rule(options)


def animate(arguments: Namespace) -> None:
    animating.format_of(arguments.output, arguments.step)
    if is_same_file(arguments.file, arguments.output):
        raise MazeError(msg("{file} is the input; save under another name", file=arguments.output))
    rule = read_rule(arguments)
    if rule != meeting.BOOK and not arguments.meet:
        raise MazeError(msg("the reading of the rule matters only with --meet"))
    reading = read_maze(arguments)
    maze = reading.maze
    if arguments.diagonal:
        maze = replace(check_blocks(maze, "--diagonal"), diagonal=True)
    is_thin = isinstance(maze, RoomMaze) or rooms_to_draw(maze, arguments.walls) is not None
    if arguments.walls == "thin" and not is_thin:
        warn(NOT_OF_ROOMS)
    with progress_bar(msg("Drawing")) as progress:
        animating.animate(
            meeting.meet(maze, rule=rule) if arguments.meet else maze,
            arguments.output,
            arguments.algorithm,
            step=arguments.step,
            seconds=arguments.seconds,
            walls="thin" if is_thin else "blocks",
            progress=progress,
        )
    if arguments.json:
        say_json(maze_facts(reading))
