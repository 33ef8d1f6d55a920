"""A maze that is drawn in a spreadsheet with the borders of its cells."""

from mazepy.maze import DIRECTIONS, Cell, check_size

_LEAST_CLOSED = 0.75  # of the outer wall
_MOST_RULED = 0.9  # of the inner sides; more is a ruled table


def with_borders_as_walls(rows: list[list[str]], borders: set[Cell]) -> list[list[str]] | None:
    """Return the rooms and their walls as cells, or None if the borders draw no maze.

    `borders` are places in a grid in which the sheet's cell (r, c) is (2r + 1, 2c + 1).
    """
    if not borders:
        return None
    ys, xs = (
        range(min(each) // 2 * 2, (max(each) + 1) // 2 * 2 + 1)
        for each in zip(*borders, strict=True)
    )
    written = {
        (2 * r + 1, 2 * c + 1): text
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text
    }
    inner = {(y, x) for y, x in borders if ys[0] < y < ys[-1] and xs[0] < x < xs[-1]}
    touched = {(y + down, x + across) for y, x in written for down, across in DIRECTIONS[:4]}
    height, width = len(ys) // 2, len(xs) // 2
    sides = 2 * height * width - height - width
    is_closed = len(borders) - len(inner) >= _LEAST_CLOSED * 2 * (height + width)
    if (
        not is_closed
        or len(inner - touched) < max(sides / 8, 1)
        or len(inner) > _MOST_RULED * sides
    ):
        return None
    check_size(len(ys), len(xs))
    cells = [["#" if (y, x) in borders or y % 2 == x % 2 == 0 else "" for x in xs] for y in ys]
    for (y, x), text in written.items():  # a word beside an opening marks that
        row, col = min(max(y, ys[0]), ys[-1]), min(max(x, xs[0]), xs[-1])
        if abs(y - row) + abs(x - col) < 2 and not cells[row - ys[0]][col - xs[0]]:
            cells[row - ys[0]][col - xs[0]] = text
    return cells
