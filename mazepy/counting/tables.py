"""Counts over a range of sizes, as CSV and as an OEIS b-file."""

from collections.abc import Sequence

from mazepy.counting.census import Census
from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.messages import msg
from mazepy.narration import reading

Size = tuple[int, int]


def sizes_between(first: Size, last: Size) -> list[Size]:
    """Return the sizes from `first` to `last`, in which one side grows by one, or both do."""
    (rows, cols), (last_rows, last_cols) = check_size(*first), check_size(*last)
    more_rows, more_cols = last_rows - rows, last_cols - cols
    if min(more_rows, more_cols) < 0 or (more_rows and more_cols and more_rows != more_cols):
        raise MazeError(
            msg(
                "from the first size to the last, one side must grow, or both by as much: "
                "such as 3x1 to 3x9, or 1x1 to 7x7"
            )
        )
    steps = range(max(more_rows, more_cols) + 1)
    return [(rows + min(step, more_rows), cols + min(step, more_cols)) for step in steps]


def share(census: Census) -> float:
    """Return the share of the solvable grids in which the walkers meet."""
    return census.meeting / census.solvable


def as_csv(table: Sequence[Census]) -> str:
    lines = ["rows,cols,hands,until,tie,passing,grids,solvable,meeting,share"]
    for each in table:
        rule = (
            "-".join(each.rule.hands),
            each.rule.until,
            each.rule.tie,
            str(each.rule.passing).lower(),
        )
        fields = each.rows, each.cols, *rule, each.grids, each.solvable, each.meeting
        lines.append(",".join([*map(str, fields), f"{share(each):.10g}"]))
    return "\n".join(lines) + "\n"


def as_b_file(table: Sequence[Census]) -> str:
    """Write n and the meeting count on each line, where n is the side that grows.

    The OEIS is in English, so its comment lines are too.
    """
    first, last = table[0], table[-1]
    by_rows = last.rows > first.rows or last.cols == first.cols
    if by_rows:
        wider = first.cols - first.rows
        cols = (
            first.cols
            if first.cols == last.cols and len(table) > 1
            else f"(n{wider:+})"
            if wider
            else "n"
        )
        size = f"n X {cols}"
    else:
        size = f"{first.rows} X n"
    lines = [f"# {size} grids in which two wall followers meet", f"# {reading(first.rule)}"]
    lines += [f"{each.rows if by_rows else each.cols} {each.meeting}" for each in table]
    return "\n".join(lines) + "\n"
