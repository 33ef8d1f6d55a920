"""The options that choose a reading of the meeting rule."""

from argparse import ArgumentParser, Namespace

from mazepy.meeting import BOOK, SETTINGS, Rule, departures
from mazepy.messages import msg


def add_rule(options: ArgumentParser) -> None:
    group = options.add_argument_group(msg("the reading of the rule (default: the book's)"))
    group.add_argument(
        "--hands",
        type=lambda text: tuple(hand.strip() for hand in text.split(",")),
        default=BOOK.hands,
        metavar="A,B",
        help=msg("each walker's hand on the wall (default: right,right)"),
    )
    group.add_argument(
        "--until",
        choices=SETTINGS["until"],
        default=BOOK.until,
        help=msg(
            "walk until either has arrived; until both have; until both have, the first waiting; "
            "or until either has arrived or is home again (default: either)"
        ),
    )
    group.add_argument(
        "--tie",
        choices=SETTINGS["tie"],
        default=BOOK.tie,
        help=msg("the outcome if they meet just as the walk is over (default: meet)"),
    )
    group.add_argument("--passing", action="store_true", help=msg("swapping cells is a meeting"))


def read_rule(arguments: Namespace) -> Rule:
    return Rule(arguments.hands, arguments.until, arguments.tie, arguments.passing)


def as_options(rule: Rule) -> str:
    """Spell a reading as the options that choose it."""
    spelt = {
        "hands": f"--hands {','.join(rule.hands)}",
        "until": f"--until {rule.until}",
        "tie": f"--tie {rule.tie}",
        "passing": "--passing",
    }
    return " ".join(spelt[name] for name in departures(rule))
