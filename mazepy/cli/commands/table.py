"""`mazepy table`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy import counting
from mazepy.cli.console import progress_bar, say, say_json
from mazepy.cli.options import size
from mazepy.cli.rules import add_rule, read_rule
from mazepy.counting import Census, tables
from mazepy.errors import MazeError
from mazepy.files import check_writable, write_atomically
from mazepy.messages import msg

SUMMARY = msg("count a range of sizes")
BAR_LENGTH = 20  # characters, for a share of all

_WRITERS = {".csv": tables.as_csv, ".txt": tables.as_b_file}


def add_options(options: ArgumentParser) -> None:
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
        if Path(output).suffix.lower() not in _WRITERS:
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
        write_atomically(output, _WRITERS[Path(output).suffix.lower()](counts).encode())
    if arguments.json:
        names = "rows", "cols", "grids", "solvable", "meeting"
        say_json({"sizes": [{name: getattr(each, name) for name in names} for each in counts]})
    else:
        say(_aligned(counts))


def _aligned(counts: list[Census]) -> str:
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
