"""`mazepy link`."""

from argparse import ArgumentParser, Namespace

from mazepy.cli.console import say, say_json, warn
from mazepy.cli.options import add_base
from mazepy.cli.reading import add_maze, read_maze
from mazepy.formats import link as links
from mazepy.messages import msg

SUMMARY = msg("print a maze's share link")


def add_options(options: ArgumentParser) -> None:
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
