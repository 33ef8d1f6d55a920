"""`mazepy booklet`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy.cli.console import progress_bar, remark, say, say_json
from mazepy.cli.masks import add_mask, read_mask
from mazepy.cli.options import add_algorithm, add_base, size
from mazepy.cli.seeds import chosen_seed
from mazepy.errors import MazeError
from mazepy.files import check_writable, write_atomically
from mazepy.generators import GENERATORS
from mazepy.messages import msg, plural
from mazepy.printing.booklet import booklet_sheets, keys_per_page
from mazepy.printing.layout import PAPERS, PER_PAGE, lay_out
from mazepy.printing.qr import leads_elsewhere
from mazepy.printing.sets import DIFFICULTIES, SetRequest, fair_set
from mazepy.printing.sheets import play_link
from mazepy.rooms import moves

SUMMARY = msg("make a set of worksheets, with their keys")


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add("size", type=size, metavar="ROWSxCOLS", help=msg("each maze's size, in rooms"))
    add("--count", type=int, default=10, metavar="N", help=msg("how many mazes (default: 10)"))
    add("--seed", type=int, metavar="N", help=msg("the same seed gives the same set"))
    add("--difficulty", choices=DIFFICULTIES, default="medium", help=msg("(default: medium)"))
    names = [name for name, generator in GENERATORS.items() if generator.fills_shapes]
    add_algorithm(options, names, None, msg("one that suits the difficulty"))
    add_mask(options)
    add("--per-page", type=int, choices=PER_PAGE, default=1, help=msg("mazes on each page"))
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help=msg("(default: a4)"))
    add_base(options)
    add("--output", metavar="SET.html", help=msg("the file to open in a browser and print"))


def booklet(arguments: Namespace) -> None:
    _check_output(arguments.output, arguments.json)
    rows, cols = arguments.size
    mask = read_mask(arguments)
    with chosen_seed(arguments) as seed, progress_bar(msg("Choosing mazes")) as progress:
        request = SetRequest(
            rows, cols, arguments.count, seed, arguments.difficulty, arguments.algorithm, mask
        )
        puzzles = fair_set(request, progress)
    with progress_bar(msg("Laying out"), None):
        sheets, keys = booklet_sheets(request, puzzles, arguments.base)
        pages = lay_out(
            sheets,
            keys,
            paper=arguments.paper,
            per_page=arguments.per_page,
            keys_per_page=keys_per_page(request, arguments.per_page),
        )
    if arguments.output is not None:
        write_atomically(arguments.output, pages.document(msg("Mazes")).encode())
        if not leads_elsewhere(arguments.base):
            remark(msg("there are no QR codes; for those, give the page's web address with --base"))
    if arguments.json:
        mazes = [
            {
                "link": play_link(puzzle.maze, arguments.base),
                "steps": puzzle.steps,
                "moves": moves(puzzle.maze, puzzle.steps),
                "algorithm": puzzle.algorithm,
                "seed": puzzle.seed,
            }
            for puzzle in puzzles
        ]
        say_json({"seed": seed, "pages": pages.length, "mazes": mazes})
        return
    say(
        msg(
            "{file} has {mazes} on {pages}, keys included. Open it in a browser, and print.",
            file=arguments.output,
            mazes=plural("{count} maze", "{count} mazes", len(puzzles)),
            pages=plural("{count} page", "{count} pages", pages.length),
        )
    )


def _check_output(output: str | None, prints_json: bool) -> None:
    if output is None and prints_json:
        return
    if output is None or Path(output).suffix.lower() not in (".html", ".htm"):
        raise MazeError(
            msg("a booklet is an HTML file, which a browser prints or saves as PDF").with_aside(
                msg("name one, as in --output set.html")
            )
        )
    check_writable(output)
