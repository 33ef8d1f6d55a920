"""The one place that chooses among readings. A close call becomes a doubt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from mazepy.errors import MazeError, message_of
from mazepy.formats import Reading
from mazepy.formats.table import CHARACTER_GRID, NUMBER_MATRIX, Leftover, Roles, openings
from mazepy.guessing.content import Source, candidates_in
from mazepy.guessing.ends import ends_options, given_ends, with_ends
from mazepy.guessing.legends import (
    MOST_SEARCHED,
    NEARLY_CLOSED,
    Legend,
    border_of,
    closed_border,
    legends,
    names,
    one_piece,
    open_ends,
    route,
    route_cost,
    sparse_walls,
)
from mazepy.guessing.request import (
    ROLES,
    SURE,
    Candidate,
    Doubt,
    Request,
    legend_options,
    other_size,
    stated_roles,
)
from mazepy.guessing.vocabulary import leaning
from mazepy.maze import WALL, WITHOUT_COSTS, Cell, Maze, check_cell, with_named_ends
from mazepy.messages import Message, msg

_NO_MAZE = -12.0  # points for a table's symbols and border, below which it is refused
_MOST_HINTS = 9.0  # that a search and the share of walls can make up
_CUT_OFF = 0.3  # of a closed border's points are lost if no route joins its ends
_LONG_BORDER = 100  # cells; a shorter one of digits needs a route between its openings
_MARKED_END = 1.0
_NAMED_END_ON_WALL = 3.0
_STATED_SYMBOL = 6.0
_EXPLAINED_SYMBOL = 10.0  # has the role that the file's own words give it


class Guess(NamedTuple):
    reading: Reading  # with no warnings yet
    candidate: Candidate
    doubts: list[Doubt]
    objection: Message | None  # why it seems to be no maze at all
    problems: list[Message]  # that, and what is left over, unless the user has stated the cut


def decide(candidates: list[Candidate], request: Request) -> Guess:
    if not candidates:
        raise MazeError(msg("there is no maze here: every cell is blank"))
    allowed = [each for each in candidates if request.fits(each)]
    if not allowed:
        other = msg("this is not in the format {name}", name=request.format)
        raise MazeError(other.with_aside(msg("try {options}", options=candidates[0].option())))
    weighed = [legend for candidate in allowed for legend in _weighed(candidate, request)]
    customary = max(weighed, key=lambda legend: legend.score)
    close = [each for each in weighed if each.score > customary.score - SURE - _MOST_HINTS]
    for legend in close if len(close) > 1 else ():
        legend.others += _hints(legend, request)
    best, *others = sorted(close, key=lambda legend: -legend.score)
    rivals = [other for other in others if other.score > best.score - SURE]
    rivals += [each for each in weighed if each.border >= SURE and _is_apart(each, best)]
    if request.invert and customary.candidate is best.candidate:
        best = customary  # so that a program which passes `invert` always gets the same maze
    objection = _objection(best, request)
    best.doubts += _close_calls(best, rivals, is_customary=best is customary)
    reading, candidate = _reading(best, request), best.candidate
    problems = [objection] if objection else []
    problems += [leftover.text for leftover in candidate.table.leftovers]
    doubts = [doubt for doubt in best.doubts if not request.settles(doubt.about)]
    problems = [] if request.settles("cut") else problems
    if objection and not candidate.objection and (walls := best.symbols("wall")):
        candidate.remedies.append(legend_options([(walls[0], "wall")]))
    if "pixels" in candidate.formats:
        candidate.remedies.append(candidate.option())
    return Guess(reading, candidate, doubts, objection, problems)


def _weighed(candidate: Candidate, request: Request) -> Iterator[Legend]:
    table = candidate.table
    for legend in legends(candidate, request.roles):
        walls = legend.symbols("wall")
        legend.sense += _STATED_SYMBOL * len(stated_roles(request.roles, list(table.counts)))
        legend.sense += _EXPLAINED_SYMBOL * len(candidate.key.items() & legend.roles.items())
        legend.sense += _MARKED_END * len({"start", "goal"}.intersection(legend.roles.values()))
        legend.border = closed_border(table, walls)
        legend.others = open_ends(table, walls)
        yield legend


def _hints(legend: Legend, request: Request) -> float:
    """Return the weaker evidence: the share of walls, and what a search finds."""
    table, walls, ends = legend.candidate.table, legend.symbols("wall"), list[Cell]()
    points = sparse_walls(table, walls) if walls else 0
    for named, given in zip(
        (request.start, request.goal), given_ends(legend, request), strict=True
    ):
        with suppress(MazeError, IndexError):  # a bad end is refused later
            ends.append(check_cell("cell", named or given[0], table.rows, table.cols))
            points -= _NAMED_END_ON_WALL if named and table.symbol(ends[-1]) in walls else 0
    if not walls or len(table.cells) > MOST_SEARCHED:
        return points
    maze = legend.maze()
    if len(ends) < 2 and table.counts.keys() == {"0", "1"}:  # custom says little of these
        points += one_piece(maze)
    if joined := route(maze, ends):
        return points + joined
    if len(ends) == 2:
        return points - _CUT_OFF * legend.border
    is_by_chance = walls in (["0"], ["1"]) and len(table.rim) < _LONG_BORDER
    return points - (legend.border if is_by_chance and len(openings(maze)) == 2 else 0)


def _objection(best: Legend, request: Request) -> Message | None:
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
    others = [
        each for each in others if not (each.candidate.objection or each.candidate.table.leftovers)
    ]
    if apart := [each.candidate for each in others if _is_apart(each, best)]:
        first = min(apart, key=lambda each: each.span[0])
        another = msg("line {line} may begin another maze", line=first.span[0])
        yield Doubt(another, first.option(), "another")
    if other := next((each for each in others if not _is_apart(each, best)), None):
        yield _other_cut(best.candidate, other.candidate)


def _is_apart(one: Legend, other: Legend) -> bool:
    """Tell whether two tables stand on different lines of the file."""
    a, b = one.candidate.span, other.candidate.span
    return bool(a and b) and a[-1] not in b and b[-1] not in a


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
    options += [(s, "floor") for s in dropped if leaning(s) > 1]  # which would else stay a wall
    is_swap = walls and set(others) == set(best.symbols("floor"))
    return Doubt(text, legend_options(options), "walls", is_customary if is_swap else None)


def _other_cut(best: Candidate, rival: Candidate) -> Doubt:
    rows, cols = rival.table.rows, rival.table.cols
    by_size = f"{rival.formats[0]}:{rows}x{cols}"
    name = next((name for name in rival.formats if name not in best.formats), by_size)
    return other_size(rows, cols, f"--format {name}")


def _reading(best: Legend, request: Request) -> Reading:
    table, maze = best.candidate.table, best.maze()
    best.doubts[:0] = best.candidate.doubts
    notes = [*([] if table.has_rooms else [_wall_note(best)]), *table.notes]
    if table.has_rooms:
        rooms = f"{table.rows // 2}x{table.cols // 2}"
        notes.append(msg("{rooms} rooms and their walls were made into cells", rooms=rooms))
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
    for name, cell in ("start", request.start), ("goal", request.goal):
        if cell is not None:
            check_cell(name, cell, maze.rows, maze.cols)
    try:
        maze = with_named_ends(maze, request.start, request.goal)
    except MazeError as on_wall:
        for doubt in best.doubts:
            if doubt.about in ("walls", "colours") and not request.settles(doubt.about):
                both = msg("{problem}: {why}", problem=message_of(on_wall), why=doubt.text)
                raise MazeError(both.with_aside(doubt.advice())) from None
        raise
    maze = with_ends(maze, best, request, notes)
    as_read = {"ends": ends_options(maze.start, maze.goal), "cut": best.candidate.option()}
    best.doubts[:] = [
        doubt
        if doubt.options
        else doubt._replace(options=as_read.get(doubt.about, ""), confirms=True)
        for doubt in best.doubts
    ]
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


def guess(source: Source, request: Request) -> Guess:
    """Return the best reading, even one that is no answer, with the doubts worth naming."""
    best = decide(candidates_in(source, request), request)
    maze = best.reading.maze
    if not best.doubts or best.problems or len(maze.cells) > MOST_SEARCHED:
        return best
    if not _is_plausible(maze):  # then any other meaning may be the right one
        return best
    return best._replace(doubts=[d for d in best.doubts if _is_real(d, maze, source, request)])


def answer(source: Source, request: Request) -> Reading:
    """Return the reading with its warnings, or raise MazeError. A stated format insists."""
    try:
        best = guess(source, request)
    except MazeError as error:
        refusal = message_of(error)
        if not isinstance(refusal, Message) or not refusal.aside:
            raise
        options = refusal.aside.values.get("options")
        if options and not _gives_answer(options, source, request):
            raise MazeError(refusal.without_aside()) from None
        raise
    if best.problems and not request.format:
        raise MazeError(_refusal(best, source, request))
    warnings = list(best.problems)
    for doubt in best.doubts:
        works = doubt.options and _tried(doubt.options, source, request)
        warnings.append(doubt.text.with_aside(doubt.advice()) if works else doubt.text)
    return replace(best.reading, warnings=tuple(warnings))


def _tried(options: str, source: Source, request: Request) -> Guess | None:
    try:
        request = request.with_options(options)
        return decide(candidates_in(source, request), request)
    except MazeError:
        return None


def _is_plausible(maze: Maze) -> bool:
    """Tell a maze with a wall, and a route that is at least half as long as the maze."""
    if len(maze.cells) > MOST_SEARCHED or WALL not in maze.cells:
        return WALL in maze.cells
    return (max(maze.rows, maze.cols) - 1) / 2 <= route_cost(maze) < inf


def _is_real(doubt: Doubt, maze: Maze, source: Source, request: Request) -> bool:
    """Tell whether the other meaning gives another maze that the author could have meant."""
    if doubt.confirms:
        return True
    found = _tried(doubt.options, source, request)
    if not found or found.objection or (other := found.reading.maze) == maze:
        return False
    if (other.rows, other.cols) != (maze.rows, maze.cols) and doubt.about != "another":
        return True  # between two cuts a route proves nothing, since a margin gives any maze one
    # People do write mazes with no route. So walls that are customary, or fewer, need only ends.
    is_usual = doubt.is_inverse is False or other.cells.count(WALL) <= maze.cells.count(WALL)
    corner = other.rows - 1, other.cols - 1
    has_ends = other.start in (maze.start, (0, 0)) or other.goal in (maze.goal, corner)
    border = border_of(other)
    has_ends |= border.count(WALL) >= NEARLY_CLOSED * len(border)  # its openings are the ends
    return _is_plausible(other) or (doubt.is_inverse is not None and is_usual and has_ends)


def _gives_answer(options: str, source: Source, request: Request) -> bool:
    """Tell whether options turn a refusal into a plausible maze, with nothing in doubt."""
    try:
        found = guess(source, request.with_options(options))
    except MazeError:
        return False
    return not (found.problems or found.doubts) and _is_plausible(found.reading.maze)


def _refusal(best: Guess, source: Source, request: Request) -> Message:
    problem = best.problems[0]
    for options in best.candidate.remedies:
        if _gives_answer(options, source, request):
            return problem.with_aside(msg("to read it anyway, use {options}", options=options))
    return problem
