"""The commands about counts: count, table, examples and diagnose."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path

from mazepy import counting, formats, narration
from mazepy.cli.console import aligned, progress_bar, say, say_json
from mazepy.cli.options import add_rule, cell, read_rule, rule_as_options, size
from mazepy.counting import METHODS, Census, diagnosis, tables
from mazepy.errors import MazeError, message_of
from mazepy.files import check_writable, write_atomically
from mazepy.maze import Maze
from mazepy.meeting import BOOK, Rule, meet
from mazepy.messages import msg
from mazepy.narration import reading

BAR_LENGTH = 20  # characters, for a share of 100%

_TABLE_WRITERS = {".csv": tables.as_csv, ".txt": tables.as_b_file}


def count_options(options: ArgumentParser) -> None:
    options.add_argument("size", type=size, metavar="ROWSxCOLS")
    options.add_argument("--method", choices=METHODS, help=msg("default: the best for the size"))
    options.add_argument("--jobs", type=int, default=1, metavar="N", help=msg("processes to use"))
    options.add_argument(
        "--checkpoint", metavar="FILE", help=msg("keep progress here, and resume it")
    )
    options.add_argument(
        "--charts",
        action="store_true",
        help=msg("sort the meetings by step and by cell, at any size"),
    )
    add_rule(options)


def count(arguments: Namespace) -> None:
    rows, cols = arguments.size
    with progress_bar(msg("Counting {rows}x{cols}", rows=rows, cols=cols)) as progress:
        census = counting.count(
            rows,
            cols,
            arguments.method,
            jobs=arguments.jobs,
            checkpoint=arguments.checkpoint,
            progress=progress,
            rule=read_rule(arguments),
            charts=arguments.charts,
        )
    if arguments.json:
        fields = asdict(census) | ({"rule": None} if census.rule == BOOK else {})
        say_json({name: value for name, value in fields.items() if value is not None})
    else:
        say(_census_text(census))


def _census_text(census: Census) -> str:
    totals = {
        msg("grids"): census.grids,
        msg("solvable"): census.solvable,
        msg("meeting"): census.meeting,
    }
    size, width = f"{census.rows}x{census.cols}", len(f"{census.grids:,}")
    lines: list[str] = [msg("{size}, by the {method} method", size=size, method=census.method)]
    if census.rule != BOOK:
        lines.append(reading(census.rule))
    lines += [f"{name:<9}{number:>{width},}" for name, number in totals.items()]
    if census.by_step and census.by_cell:
        lines += ["", msg("Meetings by step")]
        lines += [f"{step:<9}{mazes:>{width},}" for step, mazes in census.by_step.items()]
        lines += ["", msg("Meetings by cell"), aligned(census.by_cell)]
    return "\n".join(lines)


def table_options(options: ArgumentParser) -> None:
    options.add_argument(
        "first", type=size, metavar="FIRST", help=msg("a size, such as 1x1 or 3x1")
    )
    options.add_argument("last", type=size, metavar="LAST", help=msg("a size, such as 7x7 or 3x20"))
    options.add_argument("--jobs", type=int, default=1, metavar="N", help=msg("processes to use"))
    options.add_argument(
        "--output", metavar="OUT", help=msg("also save it: .csv, or .txt for an OEIS b-file")
    )
    add_rule(options)


def table(arguments: Namespace) -> None:
    rule, output = read_rule(arguments), arguments.output
    if output is not None:
        if Path(output).suffix.lower() not in _TABLE_WRITERS:
            raise MazeError(
                msg(
                    "a table is saved as .csv, or as .txt for an OEIS b-file, not as {file}",
                    file=output,
                )
            )
        check_writable(output)
    sizes = tables.sizes_between(arguments.first, arguments.last)
    seconds = [counting.plan(*each, rule=rule, workers=1).seconds for each in sizes]
    counts: list[Census] = []
    with progress_bar(msg("Counting"), sum(seconds)) as advance:

        def report(fraction: float) -> None:
            advance(sum(seconds[: len(counts)]) + fraction * seconds[len(counts)])

        for rows, cols in sizes:
            counts.append(
                counting.count(rows, cols, rule=rule, jobs=arguments.jobs, progress=report)
            )
    if output is not None:
        write_atomically(output, _TABLE_WRITERS[Path(output).suffix.lower()](counts).encode())
    if arguments.json:
        names = "rows", "cols", "grids", "solvable", "meeting"
        say_json({"sizes": [{name: getattr(each, name) for name in names} for each in counts]})
    else:
        say(_table_text(counts))


def _table_text(counts: list[Census]) -> str:
    rows: list[tuple[str, ...]] = [(msg("size"), msg("solvable"), msg("meeting"), msg("share"))]
    rows += [
        (f"{c.rows}x{c.cols}", f"{c.solvable:,}", f"{c.meeting:,}", f"{tables.share(c):.1%}")
        for c in counts
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bars = ["", *("#" * round(BAR_LENGTH * tables.share(each)) for each in counts)]
    return "\n".join(
        "  ".join([*map(str.rjust, row, widths), bar]).rstrip()
        for row, bar in zip(rows, bars, strict=True)
    )


def examples_options(options: ArgumentParser) -> None:
    options.add_argument("size", type=size, metavar="ROWSxCOLS")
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


def diagnose_options(options: ArgumentParser) -> None:
    options.add_argument("size", type=size, metavar="ROWSxCOLS")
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
        say(f"\n{narration.reading(rule)}\n    {rule_as_options(rule)}")
        if rule in found.plainest:
            say(_difference(rule, maze))
    if not found.fits:
        say(
            msg(
                "To find a maze that your program gets wrong, give its meets(maze) function to "
                "mazepy check, or to the page's Code view."
            )
        )


def _difference(rule: Rule, maze: Maze) -> str:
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
