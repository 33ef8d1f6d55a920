"""`mazepy generate`."""

from argparse import ArgumentParser, Namespace

from mazepy import formats, generators
from mazepy.cli.console import progress_bar, say
from mazepy.cli.masks import add_mask, read_mask
from mazepy.cli.options import add_algorithm, add_tiling
from mazepy.cli.seeds import chosen_seed
from mazepy.cli.writing import add_output, check_output, save_output, say_text
from mazepy.messages import msg
from mazepy.rooms import size_in_cells

SUMMARY = msg("make a new maze")


def add_options(options: ArgumentParser) -> None:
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
        rows, cols = size_in_cells(rows, cols)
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
