"""A finished count, as totals, a histogram and a heat map. Each bar and cell is a button."""

from app import words
from app.browser import dom
from mazepy.counting import Census
from mazepy.counting.running.plans import may_meet
from mazepy.maze import Cell
from mazepy.messages import msg, plural

LONG_NUMBER = 10**60  # is set in smaller type
LONG_IN_A_CELL = 10**6  # gives way to percentages


def render(census: Census | None, *, is_shared: bool) -> None:
    dom.put("count-empty", hidden=census is not None)
    dom.put("charts", hidden=not (census and census.by_step))
    dom.fill(
        "count-result", (census, is_shared), lambda: _totals(census, is_shared) if census else ()
    )
    dom.by_id("count-result").classList.toggle("long", bool(census and census.grids > LONG_NUMBER))
    if census and (by_step := census.by_step) and (by_cell := census.by_cell):
        dom.fill("by-step", by_step, lambda: _bars(by_step))
        dom.fill("by-cell", by_cell, lambda: _cells(by_cell))
        dom.by_id("by-cell").style.setProperty("--cols", census.cols)


def clicked(event: dom.Event) -> tuple[int | None, Cell | None] | None:
    """Return the step or the cell whose button was clicked."""
    button = event.target.closest("button")
    if not button:
        return None
    first, *second = map(int, button.value.split(","))
    return (None, (first, second[0])) if second else (first, None)


def _totals(census: Census, is_shared: bool) -> list[dom.Element]:
    share = words.share(census.meeting, census.solvable)
    meeting = msg("in which the walkers meet: {share} of the solvable", share=share)
    if not may_meet(census.rows, census.cols, census.rule):
        meeting = msg("meetings: where rows + columns is odd, the walkers can only pass each other")
    solvable = msg("solvable: {share} of all", share=words.share(census.solvable, census.grids))
    grids = msg("grids of {size}", size=words.size(census.rows, census.cols))
    totals = (census.meeting, meeting), (census.solvable, solvable), (census.grids, grids)
    figures = [dom.make("p", dom.make("strong", *breakable(n)), " ", text) for n, text in totals]
    shared = msg("Shared by a link, and not yet counted here.")
    return [*figures, dom.make("p", shared, class_="shared")] if is_shared else figures


def breakable(number: int) -> list[dom.Element]:
    """Write a number in full, letting a line break after any comma."""
    groups = f"{number:,}".replace(",", ", ").split()
    return [piece for group in groups for piece in (group, dom.make("wbr"))]


def _bars(by_step: dict[int, int]) -> list[dom.Element]:
    bars, most = [], max(by_step.values())
    for step, mazes in sorted(by_step.items()):
        parts = (msg("Step {step}", step=step), dom.make("i"), f"{mazes:,}")
        bar = dom.make("button", *(dom.make("span", part, " ") for part in parts), value=step)
        bar.style.setProperty("--share", mazes / most)
        bars.append(bar)
    return bars


def _cells(by_cell: tuple[tuple[int, ...], ...]) -> list[dom.Element]:
    buttons, most, total = [], max(map(max, by_cell)), sum(map(sum, by_cell))
    for row, counts in enumerate(by_cell):
        for col, mazes in enumerate(counts):
            label = plural(
                "{count:,} meeting at {cell}",
                "{count:,} meetings at {cell}",
                mazes,
                cell=(row, col),
            )
            button = dom.make(
                "button",
                _brief(mazes, total, most),
                value=f"{row},{col}",
                aria_label=label,
                title=label,
            )
            button.disabled = not mazes
            button.style.setProperty("--share", (mazes / most) ** 0.6)
            buttons.append(button)
    return buttons


def _brief(mazes: int, total: int, most: int) -> str:
    return f"{mazes:,}" if most < LONG_IN_A_CELL or not mazes else f"{100 * mazes / total:.2g}%"
