"""`mazepy convert`."""

from argparse import ArgumentParser, Namespace

from mazepy.cli.console import say_json
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.writing import FILE_KINDS, add_walls, check_output, save_output
from mazepy.messages import msg

SUMMARY = msg("write a maze in another format")


def add_options(options: ArgumentParser) -> None:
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
