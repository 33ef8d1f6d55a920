"""`mazepy booklet` and `mazepy animate`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from mazepy import meeting
from mazepy.cli.console import progress_bar, remark, say, say_json, warn
from mazepy.cli.options import (
    add_algorithm,
    add_base,
    add_mask,
    add_rule,
    add_tiling,
    chosen_seed,
    read_mask,
    read_rule,
)
from mazepy.cli.reading import add_maze, maze_facts, read_maze
from mazepy.cli.writing import add_walls, is_same_file
from mazepy.drawing.scene import NOT_OF_ROOMS, rooms_to_draw
from mazepy.drawing.shapes import Figure
from mazepy.errors import MazeError
from mazepy.files import check_writable, write_atomically
from mazepy.formats import animating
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
from mazepy.rooms import RoomMaze, check_blocks, moves, tiling_of
from mazepy.search import SOLVERS

BOOKLET = msg("make a set of worksheets, with their keys")
ANIMATE = msg("save a search, a race or the walk as a moving picture")


def booklet_options(options: ArgumentParser) -> None:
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


def animate_options(options: ArgumentParser) -> None:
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
