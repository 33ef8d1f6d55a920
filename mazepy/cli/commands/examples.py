"""`mazepy examples`."""

from argparse import ArgumentParser, Namespace

from mazepy import counting, formats, narration
from mazepy.cli.console import progress_bar, say, say_json
from mazepy.cli.options import add_size, cell
from mazepy.cli.rules import add_rule, read_rule
from mazepy.meeting import meet
from mazepy.messages import msg

SUMMARY = msg("draw mazes in which the walkers meet, all equally likely")


def add_options(options: ArgumentParser) -> None:
    add_size(options)
    options.add_argument("--count", type=int, default=1, metavar="N", help=msg("how many mazes"))
    options.add_argument("--step", type=int, metavar="N", help=msg("the step of the meeting"))
    options.add_argument("--cell", type=cell, metavar="R,C", help=msg("the cell of the meeting"))
    options.add_argument(
        "--seed", type=int, metavar="N", help=msg("the same seed gives the same mazes")
    )
    add_rule(options)


def examples(arguments: Namespace) -> None:
    (rows, cols), rule = arguments.size, read_rule(arguments)
    wanted = {name: getattr(arguments, name) for name in ("step", "cell", "seed")}
    with progress_bar(msg("Drawing mazes")) as progress:
        mazes = counting.examples(
            rows, cols, arguments.count, **wanted, rule=rule, progress=progress
        )
    walks = [meet(maze, rule=rule) for maze in mazes]
    if arguments.json:
        say_json(
            {
                "mazes": [
                    {"maze": formats.dumps(w.maze), "step": w.step, "cell": w.cell} for w in walks
                ]
            }
        )
    elif walks:
        say("\n\n".join(f"{formats.dumps(w.maze)}{narration.outcome(w)[0]}" for w in walks))
