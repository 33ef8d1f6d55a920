"""`mazepy booklet`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy.cli.console import progress_bar, remark, say, say_json
from mazepy.cli.options import add_algorithm, add_base, add_mask, add_tiling, chosen_seed, read_mask
from mazepy.drawing.shapes import Figure
from mazepy.errors import MazeError
from mazepy.files import check_writable, write_atomically
from mazepy.generators import GENERATORS
from mazepy.messages import listed, msg, plural
from mazepy.printing import html
from mazepy.printing.booklet import (
    DIFFICULTIES,
    Puzzle,
    SetRequest,
    booklet_pages,
    booklet_sheets,
    fair_set,
)
from mazepy.printing.layout import PAPERS, PER_PAGE, Design, paper_size
from mazepy.printing.sheets import leads_elsewhere, play_link
from mazepy.rooms import RoomMaze, moves, tiling_of

SUMMARY = msg("make a set of worksheets, with their keys")


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add_tiling(options)
    add("--count", type=int, default=10, metavar="N", help=msg("how many mazes (default: 10)"))
    add("--seed", type=int, metavar="N", help=msg("the same seed gives the same set"))
    add("--difficulty", choices=DIFFICULTIES, default="medium", help=msg("(default: medium)"))
    names = [name for name, generator in GENERATORS.items() if generator.fills_shapes]
    add_algorithm(options, names, None, msg("one that suits the difficulty"))
    add_mask(options)
    add("--per-page", type=int, choices=PER_PAGE, default=1, help=msg("mazes on each page"))
    papers = msg("{names}, or a size such as 6x9in (default: a4)", names=listed(PAPERS))
    add("--paper", type=str.lower, default="a4", metavar="SIZE", help=papers)
    add("--no-name", action="store_true", help=msg("leave out the line for a name"))
    add("--no-footer", action="store_true", help=msg("leave out the size and the seed"))
    add("--no-code", action="store_true", help=msg("leave out the QR code"))
    add_base(options)
    add("--output", metavar="SET.pdf", help=msg("a PDF file, or an HTML file for a browser"))


def booklet(arguments: Namespace) -> None:
    _check_output(arguments.output, arguments.json)
    paper_size(arguments.paper)  # refuse a wrong one before the long work
    rows, cols = arguments.size
    if arguments.tiling == "round":
        rows, cols = tiling_of(arguments.tiling, rows, cols).rows, None
    mask = read_mask(arguments)
    with chosen_seed(arguments) as seed, progress_bar(msg("Choosing mazes")) as progress:
        request = SetRequest(
            rows,
            cols,
            arguments.count,
            seed,
            arguments.difficulty,
            arguments.algorithm,
            mask,
            arguments.tiling,
        )
        puzzles = fair_set(request, progress)
    design = Design(
        arguments.paper,
        has_name_line=not arguments.no_name,
        has_footer=not arguments.no_footer,
        has_code=not arguments.no_code,
    )
    with progress_bar(msg("Laying out"), None):
        sheets = booklet_sheets(request, puzzles, arguments.base)
        pages = booklet_pages(request, sheets, design, arguments.per_page)
        if arguments.output is not None:
            write_atomically(arguments.output, _file(pages, arguments.output))
    if arguments.output is not None and design.has_code and not leads_elsewhere(arguments.base):
        remark(msg("there are no QR codes; for those, give the page's web address with --base"))
    if arguments.json:
        mazes = [
            {
                "link": play_link(puzzle.maze, arguments.base),
                "steps": puzzle.steps,
                "moves": _moves(puzzle),
                "algorithm": puzzle.algorithm,
                "seed": puzzle.seed,
            }
            for puzzle in puzzles
        ]
        say_json({"seed": seed, "pages": len(pages), "mazes": mazes})
        return
    say(
        msg(
            "{file} has {mazes} on {pages}, keys included.",
            file=arguments.output,
            mazes=plural("{count} maze", "{count} mazes", len(puzzles)),
            pages=plural("{count} page", "{count} pages", len(pages)),
        )
    )


def _moves(puzzle: Puzzle) -> int | None:
    maze, steps = puzzle.maze, puzzle.steps
    return steps if isinstance(maze, RoomMaze) else moves(maze, steps)


def _file(pages: list[Figure], name: str) -> bytes:
    if Path(name).suffix.lower() != ".pdf":
        return html.document(pages, msg("Mazes")).encode()
    from mazepy.drawing.pdf import paint_pdf

    return paint_pdf(pages, msg("Mazes"))


def _check_output(output: str | None, prints_json: bool) -> None:
    if output is None and prints_json:
        return
    if output is None or Path(output).suffix.lower() not in (".pdf", ".html", ".htm"):
        raise MazeError(
            msg("a booklet is a PDF file, or an HTML file for a browser to print").with_aside(
                msg("name one, as in --output set.pdf")
            )
        )
    check_writable(output)
