"""Choosing among the readings of a file, and what is then said about the choice.

A reading that leaves part of the file over is no answer. A close second becomes a warning, but
only if its author could have meant it. Every option that is offered has been tried on the file.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from mazepy.errors import MazeError, message_of
from mazepy.formats import Reading
from mazepy.formats.table import CHARACTER_GRID, NUMBER_MATRIX, Leftover, Roles
from mazepy.guessing import evidence
from mazepy.guessing.content import Source, candidates_in
from mazepy.guessing.ends import ends_options, with_ends
from mazepy.guessing.legends import Legend, legends, names
from mazepy.guessing.request import (
    ROLES,
    SURE,
    Candidate,
    Doubt,
    ReadRequest,
    legend_options,
    other_size,
    stated_roles,
)
from mazepy.guessing.vocabulary import means_wall
from mazepy.maze import WALL, WITHOUT_COSTS, Maze
from mazepy.messages import Message, msg

_NO_MAZE = -12.0  # points for a table's symbols and border, below which it is refused
_HALF_WALLED = 0.6  # the share of a border that is wall, from which it may be an outer wall
_ROOM_INSIDE = 0.65  # the largest share of wall that such a maze has inside it


class Guess(NamedTuple):
    reading: Reading  # with no warnings yet
    candidate: Candidate
    doubts: list[Doubt]
    objection: Message | None  # why it seems to be no maze at all
    problems: list[Message]  # the objection and the leftovers, unless the user stated the cut


def answer(source: Source, request: ReadRequest) -> Reading:
    """Return the reading with its warnings, or raise MazeError.

    If a format is stated, what is left over is only a warning.
    """
    try:
        best = guess(source, request)
    except MazeError as error:
        refusal = message_of(error)
        if isinstance(refusal, Message) and refusal.aside:
            options = refusal.aside.values.get("options")
            if options and not _gives_answer(options, source, request):
                raise MazeError(refusal.without_aside()) from None
        raise
    if best.problems and not request.format:
        refusal = best.problems[0]
        remedies = (o for o in best.candidate.remedies if _gives_answer(o, source, request))
        if options := next(remedies, None):
            refusal = refusal.with_aside(msg("to read it anyway, use {options}", options=options))
        raise MazeError(refusal)
    doubts = [d.text.with_aside(d.advice()) if d.options else d.text for d in best.doubts]
    return replace(best.reading, warnings=(*best.problems, *doubts))


def guess(source: Source, request: ReadRequest) -> Guess:
    """Return the best reading, even one that is no answer, with the doubts worth naming."""
    best, doubts = _decide(source, request), []
    maze = best.reading.maze
    if best.problems and not request.format:
        return best
    for doubt in best.doubts:
        other = None
        with suppress(MazeError):
            other = _decide(source, request.with_options(doubt.options)) if doubt.options else None
        is_judged = not doubt.confirms and len(maze.cells) <= evidence.MOST_SEARCHED
        if not (is_judged and _is_plausible(maze)) or (other and _is_real(doubt, maze, other)):
            doubts.append(doubt if other else doubt._replace(options=""))
    return best._replace(doubts=doubts)


def _gives_answer(options: str, source: Source, request: ReadRequest) -> bool:
    """Tell whether options turn a refusal into a plausible maze, with nothing in doubt."""
    try:
        found = guess(source, request.with_options(options))
    except MazeError:
        return False
    return not (found.problems or found.doubts) and _is_plausible(found.reading.maze)


def _is_plausible(maze: Maze) -> bool:
    """Tell whether a maze has a wall, and a route that is at least half as long as its side."""
    if len(maze.cells) > evidence.MOST_SEARCHED or WALL not in maze.cells:
        return WALL in maze.cells
    return (max(maze.rows, maze.cols) - 1) / 2 <= evidence.route_cost(maze) < inf


def _is_real(doubt: Doubt, maze: Maze, second: Guess) -> bool:
    """Tell whether the second reading is another maze that the author could have meant."""
    if (other := second.reading.maze) == maze:
        return False
    if (other.rows, other.cols) != (maze.rows, maze.cols) or _is_plausible(other):
        return True  # between two sizes a route proves nothing: a blank margin always gives one
    if doubt.is_inverse is None:
        return False
    # Walls and floor are swapped, and there is no route. People do write such mazes.
    is_customary, border = not doubt.is_inverse, evidence.border_share(other)
    is_likely = is_customary or border >= evidence.NEARLY_CLOSED
    if _is_walled(second) and (is_likely or not evidence.is_perfect(maze)):
        return True
    is_usual = is_customary or other.cells.count(WALL) <= maze.cells.count(WALL)
    corner = other.rows - 1, other.cols - 1
    has_ends = other.start in (maze.start, (0, 0)) or other.goal in (maze.goal, corner)
    return is_usual and (has_ends or border >= evidence.NEARLY_CLOSED)


def _is_walled(found: Guess) -> bool:
    """Tell whether most of a reading's border is wall, with room enough inside it."""
    table, walls = found.candidate.table, found.reading.legend.get("wall", [])
    return (
        table.side > evidence.SMALL_SIDE
        and evidence.border_share(found.reading.maze) >= _HALF_WALLED
        and evidence.inner_share(table, walls) <= _ROOM_INSIDE
    )


def _decide(source: Source, request: ReadRequest) -> Guess:
    """Return the reading with the most points, and a doubt for each that comes close."""
    candidates = candidates_in(source, request)
    if not candidates:
        raise MazeError(msg("there is no maze here: every cell is blank"))
    allowed = [each for each in candidates if request.fits(each)]
    if not allowed:
        other = msg("this is not in the format {name}", name=request.format)
        raise MazeError(other.with_aside(msg("try {options}", options=candidates[0].option())))
    weighed = [legend for candidate in allowed for legend in legends(candidate, request.roles)]
    for legend in weighed:
        evidence.weigh(legend, request)
    customary = max(weighed, key=lambda legend: legend.score)
    close = [each for each in weighed if each.score > customary.score - SURE - evidence.MOST_HINTS]
    for legend in close if len(close) > 1 else ():
        legend.others += evidence.hints(legend, request)
    best, *others = sorted(close, key=lambda legend: -legend.score)
    rivals = [other for other in others if other.score > best.score - SURE or _is_ring(other)]
    rivals += [each for each in weighed if each.border >= SURE and _is_apart(each, best)]
    if request.invert and customary.candidate is best.candidate:
        best = customary  # `invert` ignores the hints, so it always swaps the same two symbols
    objection = _objection(best, request)
    best.doubts += _close_calls(best, rivals, is_customary=best is customary)
    reading, candidate = _reading(best, request), best.candidate
    problems = [objection] if objection else []
    problems += [leftover.text for leftover in candidate.table.leftovers]
    doubts = [doubt for doubt in best.doubts if not request.settles(doubt.about)]
    problems = [] if request.settles("cut") else problems
    if objection and (walls := best.symbols("wall")):
        candidate.remedies.append(legend_options([(walls[0], "wall")]))
    if "pixels" in candidate.formats:
        candidate.remedies.append(candidate.option())
    return Guess(reading, candidate, doubts, objection, problems)


def _is_ring(legend: Legend) -> bool:
    """Tell whether, among 0 and 1, these walls go nearly all round."""
    is_binary = legend.candidate.table.counts.keys() == {"0", "1"} and not legend.candidate.key
    return is_binary and evidence.border_share(legend.maze()) >= evidence.NEARLY_CLOSED


def _objection(best: Legend, request: ReadRequest) -> Message | None:
    table = best.candidate.table
    is_strange = best.sense + best.border < _NO_MAZE or (table.side == 1 and best.doubts)
    if not is_strange or request.roles or request.format:
        return best.candidate.objection
    symbols = names(sorted(table.counts, key=lambda symbol: -table.counts[symbol]))
    return msg("there seems to be no maze here: the symbols are {symbols}", symbols=symbols)


def _close_calls(best: Legend, rivals: list[Legend], *, is_customary: bool) -> Iterator[Doubt]:
    """Yield a doubt for the best other legend, for another maze, and for the best other cut."""
    rivals = [each for each in rivals if each.grounds != best.grounds or _is_apart(each, best)]
    if legend := next((each for each in rivals if each.candidate is best.candidate), None):
        doubt = _other_legend(best, legend, is_customary)
        if all(doubt.options != known.options for known in best.doubts):
            yield doubt
    others = [each for each in rivals if each.candidate is not best.candidate]
    others = [each for each in others if not each.candidate.table.leftovers]
    if apart := [each.candidate for each in others if _is_apart(each, best)]:
        first = min(apart, key=lambda each: each.span[0])
        another = msg("line {line} may begin another maze", line=first.span[0])
        yield Doubt(another, first.option(), "another")
    if other := next((each for each in others if not _is_apart(each, best)), None):
        yield _other_cut(best.candidate, other.candidate)


def _is_apart(one: Legend, other: Legend) -> bool:
    """Tell whether two tables stand on different lines of the file."""
    a, b = one.candidate.span, other.candidate.span
    return bool(a and b) and (a[-1] < b[0] or b[-1] < a[0])


def _other_legend(best: Legend, rival: Legend, is_customary: bool) -> Doubt:
    walls, others = best.symbols("wall"), rival.symbols("wall")
    added, dropped = [s for s in others if s not in walls], [s for s in walls if s not in others]
    if not added:
        text = msg("{symbols} may be floor", symbols=names(dropped))
        return Doubt(text, legend_options((s, "floor") for s in dropped), "walls")
    text, options = msg("{symbols} may be wall", symbols=names(added)), [(s, "wall") for s in added]
    if dropped:
        text = msg(
            "{wall} was taken as wall, but {other} may be", wall=names(dropped), other=names(added)
        )
    options += [(s, "floor") for s in dropped if means_wall(s)]  # or it would stay a wall
    is_swap = walls and set(others) == set(best.symbols("floor"))
    return Doubt(text, legend_options(options), "walls", is_customary if is_swap else None)


def _other_cut(best: Candidate, rival: Candidate) -> Doubt:
    rows, cols = rival.table.rows, rival.table.cols
    by_size = f"{rival.formats[0]}:{rows}x{cols}"
    name = next((name for name in rival.formats if name not in best.formats), by_size)
    return other_size(rows, cols, f"--format {name}")


def note_on_rooms(rows: int, cols: int) -> str:
    size = f"{rows}x{cols}"
    return msg("{rooms} rooms and their walls were made into cells", rooms=size)


def _reading(best: Legend, request: ReadRequest) -> Reading:
    table, maze = best.candidate.table, best.maze()
    best.doubts[:0] = best.candidate.doubts
    notes = [*([] if table.has_rooms else [_wall_note(best)]), *table.notes]
    if table.has_rooms:
        notes.append(note_on_rooms(table.rows // 2, table.cols // 2))
    if table.costs is not None and table.costs.translate(WITHOUT_COSTS) == maze.cells:
        maze = replace(maze, cells=table.costs)
    elif table.costs is not None:
        skipped = msg('"costs" was skipped: it must be digits, with 0 at each wall')
        table.leftovers.append(Leftover(skipped))
    if request.invert:
        swapped = {"wall": "floor", "start": "start", "goal": "goal"}
        best = replace(best, roles={s: swapped.get(str(r), "wall") for s, r in best.roles.items()})
        maze = best.maze()
        notes.append(msg("walls and floor were then swapped, as asked"))
    found = stated_roles(request.roles, list(best.roles)).values()
    for role in {"wall", "start", "goal"}.intersection(request.roles.values()).difference(found):
        missing = names([symbol for symbol in request.roles if request.roles[symbol] == role])
        text = msg("no cell holds {symbols}, which the legend names", symbols=missing)
        instead = legend_options((s, role) for s in best.symbols(role) or list(best.roles)[:1])
        best.doubts.append(Doubt(text, instead, confirms=True))
    maze = with_ends(maze, best, request, notes)
    as_read = {"ends": ends_options(maze.start, maze.goal), "cut": best.candidate.option()}
    for at, doubt in enumerate(best.doubts):
        if not doubt.options:
            best.doubts[at] = doubt._replace(options=as_read.get(doubt.about, ""), confirms=True)
    legend = {role: symbols for role in ROLES.values() if (symbols := best.symbols(role))}
    if request.swap_ends:
        other_end: Roles = {"start": "goal", "goal": "start"}
        legend = {other_end.get(str(role), role): symbols for role, symbols in legend.items()}
    is_numeric = all(symbol.lstrip("-").isdigit() for symbol in best.symbols("wall"))
    is_numeric &= table.kind is CHARACTER_GRID and not {"0", "1", "-1"}.isdisjoint(best.roles)
    kind = NUMBER_MATRIX if is_numeric else table.kind
    return Reading(maze, kind, tuple(notes), (), legend)


def _wall_note(best: Legend) -> str:
    if not (walls := names(best.symbols("wall"))):
        return msg("no cell is a wall")
    is_sure = best.border >= SURE and all(doubt.about != "walls" for doubt in best.doubts)
    if is_sure and not best.candidate.table.roles:
        return msg("{wall} is wall, and the border is made of it", wall=walls)
    return msg("{wall} is wall", wall=walls)
