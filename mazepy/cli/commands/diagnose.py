"""`mazepy diagnose`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict

from mazepy import formats, narration
from mazepy.cli.console import progress_bar, say, say_json
from mazepy.cli.options import add_size
from mazepy.cli.rules import as_options
from mazepy.counting import diagnosis
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.meeting import Rule, meet
from mazepy.messages import msg

SUMMARY = msg("find the readings of the meeting rule that give a count")


def add_options(options: ArgumentParser) -> None:
    add_size(options)
    options.add_argument(
        "number", type=_number, metavar="NUMBER", help=msg("the count that you got")
    )


def diagnose(arguments: Namespace) -> None:
    rows, cols = arguments.size
    with progress_bar(msg("Counting under every reading")) as progress:
        found = diagnosis.diagnose(rows, cols, arguments.number, progress)
    if arguments.json:
        readings = [
            asdict(rule) | {"words": narration.reading(rule), "maze": maze and formats.dumps(maze)}
            for rule, maze in found.readings
        ]
        facts = {"rows": rows, "cols": cols, "number": found.number, "book": found.book}
        say_json(
            facts
            | {"readings": readings, "near_misses": found.near_misses, "untried": found.untried}
        )
        return
    say(found.verdict())
    for rule, maze in found.others:
        say(f"\n{narration.reading(rule)}\n    {as_options(rule)}")
        if rule in found.plainest:
            say(_parting(rule, maze))
    if not found.fits:
        say(
            msg(
                "To find a maze that your program gets wrong, give its meets(maze) function to "
                "mazepy check, or to the page's Code view."
            )
        )


def _parting(rule: Rule, maze: Maze) -> str:
    lines = [
        msg("The smallest maze in which it parts ways with the book's:"),
        *formats.dumps(maze).splitlines(),
        msg("By the book: {outcome}.", outcome=narration.outcome(meet(maze))[0]),
        msg("By this reading: {outcome}.", outcome=narration.outcome(meet(maze, rule=rule))[0]),
    ]
    return "\n".join(f"    {line}" for line in lines)


def _number(text: str) -> int:
    try:
        return diagnosis.read_number(text)
    except MazeError as error:
        raise ArgumentTypeError(message_of(error)) from None
