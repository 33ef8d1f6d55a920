"""`mazepy generate`."""

import random
from argparse import ArgumentParser, Namespace

from mazepy import formats, generators
from mazepy.cli.console import progress_bar, remark, say
from mazepy.cli.options import add_algorithm, add_size
from mazepy.cli.writing import add_output, check_output, save_output
from mazepy.messages import msg

SUMMARY = msg("make a new maze")


def add_options(options: ArgumentParser) -> None:
    add_size(options)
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
    add_output(options, msg("save the maze instead of printing it"))


def generate(arguments: Namespace) -> None:
    check_output(arguments)
    (rows, cols), seed = arguments.size, arguments.seed
    if seed is None:
        seed = random.randrange(10**6)
    with progress_bar(msg("Generating"), None):
        maze = generators.generate(
            rows, cols, arguments.algorithm, seed=seed, braid=arguments.braid
        )
    if arguments.seed is None:
        remark(msg("made with --seed {seed}", seed=seed))
    save_output(maze, arguments)
    if arguments.output is None or arguments.json:
        say(formats.dumps(maze, "json" if arguments.json else "text"))
