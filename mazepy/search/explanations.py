"""Why a search took a cell next, in a sentence or two. Each solver names its own function here."""

from typing import NamedTuple

from mazepy.maze import Cell
from mazepy.messages import msg, paragraph, plural
from mazepy.rooms import AnyMaze, RoomMaze


class Figures(NamedTuple):
    """What a search holds about a cell: the distance `g`, the estimate `h`, and the priority `f`.

    A search with no heap has no `h` or `f`. `from_goal` tells the side of a two-sided search.
    """

    cell: Cell
    g: float
    parent: Cell | None = None
    h: float | None = None
    f: float | None = None
    from_goal: bool = False


class Choice(NamedTuple):
    """The moment at which a search took `cell`. It has no `figures` if it was filled."""

    maze: AnyMaze
    weight: float
    cell: Cell
    figures: Figures | None
    earlier: tuple[Cell, ...]  # the cells of the last step or two, the latest first
    runner_up: Figures | None  # the cell that would have been taken otherwise
    cheapest: Figures | None  # of the cells left waiting, the one with the lowest g


def figure(value: float) -> str:
    """Write a distance with no more than two decimals."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def why_start(cell: Cell) -> str:
    return msg("The search begins at the start, {cell}.", cell=cell)


def why_oldest(choice: Choice) -> str:
    taken = choice.figures
    if taken is None:
        return msg(
            "{cell} has at most one way out, so no route can pass through it: it is filled.",
            cell=choice.cell,
        )
    if taken.parent is None:
        if taken.from_goal:
            return msg("The other side begins at the goal, {cell}.", cell=choice.cell)
        return why_start(choice.cell)
    if taken.from_goal:
        return plural(
            "{cell} had waited longest in the queue. It is {count:,} step from the goal.",
            "{cell} had waited longest in the queue. It is {count:,} steps from the goal.",
            int(taken.g),
            cell=choice.cell,
        )
    return plural(
        "{cell} had waited longest in the queue. It is {count:,} step from the start.",
        "{cell} had waited longest in the queue. It is {count:,} steps from the start.",
        int(taken.g),
        cell=choice.cell,
    )


def why_newest(choice: Choice) -> str:
    if not (choice.figures and (parent := choice.figures.parent)):
        return why_start(choice.cell)
    if parent == choice.earlier[0]:
        return msg("{cell} was put on the stack last, so it comes off first.", cell=choice.cell)
    return msg(
        "{last} led nowhere new. {cell}, seen earlier from {parent}, was now on top of the stack.",
        last=choice.earlier[0],
        cell=choice.cell,
        parent=parent,
    )


def why_cheapest(choice: Choice) -> str:
    if not (choice.earlier and (taken := choice.figures)):
        return why_start(choice.cell)
    lowest = msg("{cell} had the lowest cost so far, g = {g}.", cell=taken.cell, g=figure(taken.g))
    return paragraph(lowest, _tie(taken, choice.runner_up))


def why_nearest(choice: Choice) -> str:
    if not (choice.earlier and (taken := choice.figures)):
        return why_start(choice.cell)
    lowest = msg(
        "{cell} looked nearest to the goal, h = {h}. Its cost so far, g = {g}, does not count.",
        cell=taken.cell,
        h=figure(taken.h or 0),
        g=figure(taken.g),
    )
    return paragraph(lowest, _tie(taken, choice.runner_up))


def why_lowest_sum(choice: Choice) -> str:
    if not (choice.earlier and (taken := choice.figures)):
        return why_start(choice.cell)
    cell, g, h, f = taken.cell, figure(taken.g), figure(taken.h or 0), figure(taken.f or 0)
    times = "" if choice.weight == 1 else f"{choice.weight:g} × "
    formula = f"f = g + {times}h = {g} + {times}{h} = {f}"  # one field, so it keeps its direction
    formula = formula.replace(" ", "\xa0")  # and stays on one line
    lowest = msg("{cell} had the lowest {formula}.", cell=cell, formula=formula)
    cheaper = choice.cheapest
    if cheaper and cheaper.g < taken.g and cheaper.f != taken.f:
        waits = msg(
            "{cell} has a lower g, {g}, but waits, because its f is {f}.",
            cell=cheaper.cell,
            g=figure(cheaper.g),
            f=figure(cheaper.f or 0),
        )
        return paragraph(lowest, _tie(taken, choice.runner_up), waits)
    return paragraph(lowest, _tie(taken, choice.runner_up))


def why_jumped(choice: Choice) -> str:
    if not (choice.figures and (parent := choice.figures.parent)):
        return why_start(choice.cell)
    cells = max(abs(here - there) for here, there in zip(choice.cell, parent, strict=True))
    jump = plural(
        "The jump from {parent} stopped here, {count:,} cell on, where a route may have to turn.",
        "The jump from {parent} stopped here, {count:,} cells on, where a route may have to turn.",
        cells,
        parent=parent,
    )
    return paragraph(why_lowest_sum(choice), "" if choice.cell == choice.maze.goal else jump)


def why_right_hand(choice: Choice) -> str:
    cell = choice.cell
    if not choice.earlier:
        return why_start(cell)
    if len(choice.earlier) == 1:
        return msg("It sets off to {cell}, with its right hand on the wall.", cell=cell)
    if isinstance(choice.maze, RoomMaze):
        if cell == choice.earlier[1]:
            return msg("With no other door, it turned back, to {cell}.", cell=cell)
        return msg("It took the first door on its right, to {cell}.", cell=cell)
    (row, col), (last_row, last_col) = choice.earlier
    down, across, step = row - last_row, col - last_col, (cell[0] - row, cell[1] - col)
    if step == (across, -down):
        return msg("The way to its right was open, so it turned right, to {cell}.", cell=cell)
    if step == (down, across):
        return msg("With a wall to its right, it went straight on, to {cell}.", cell=cell)
    if step == (-across, down):
        return msg("With walls to its right and ahead, it turned left, to {cell}.", cell=cell)
    return msg("With walls on three sides, it turned back, to {cell}.", cell=cell)


def why_untried(choice: Choice) -> str:
    cell = choice.cell
    if not (choice.figures and (parent := choice.figures.parent)):
        return why_start(cell)
    last = choice.earlier[0]
    if parent == last:
        return msg(
            "{cell} is the first way on from {parent} that is not on the route already.",
            cell=cell,
            parent=parent,
        )
    if last == choice.maze.goal:
        return msg(
            "That route was complete, so it backed up to {parent} and tried {cell} next.",
            parent=parent,
            cell=cell,
        )
    return msg(
        "There was no way on from {last}, so it backed up to {parent} and tried {cell} next.",
        last=last,
        parent=parent,
        cell=cell,
    )


def _tie(taken: Figures, rival: Figures | None) -> str:
    if rival is None or rival.f != taken.f:
        return ""
    if rival.h != taken.h:
        return msg("It tied with {cell}, and the lower h wins a tie.", cell=rival.cell)
    return msg("It tied with {cell}, and comes first in reading order.", cell=rival.cell)
