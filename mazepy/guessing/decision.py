"""The one place that chooses among readings, and says how sure the choice is.

A clear winner is read, with notes. A close call is read with a warning, which gives the option
for the other reading. With no winner the file is refused.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats import Reading
from mazepy.formats.ends import openings
from mazepy.formats.table import CHARACTER_GRID, NUMBER_MATRIX, Roles
from mazepy.guessing import evidence
from mazepy.guessing.candidate import SURE, Candidate, Doubt
from mazepy.guessing.ends import Ending, marked_ends
from mazepy.guessing.legends import Legend, legends, names, stated_roles
from mazepy.guessing.request import Request, legend_of, legend_options
from mazepy.maze import WITHOUT_COSTS, Cell, Maze, check_cell
from mazepy.messages import msg

_NO_MAZE = -12.0  # points for a table's symbols and border, below which it is refused
_MOST_HINTS = 6.0  # that a search and the share of walls can make up
_CUT_OFF = 0.3  # of a closed border's points are lost if no route joins its ends
_LONG_BORDER = 100  # cells; a shorter one of zeros needs a route between its openings
_MARKED_END = 1.0
_NAMED_END_ON_WALL = 3.0
_STATED_SYMBOL = 6.0


class Guess(NamedTuple):
    reading: Reading
    candidate: Candidate


@dataclass(slots=True)
class _Proposal:
    candidate: Candidate
    outline: evidence.Outline
    legend: Legend
    border: float
    ends: float
    hints: float = 0  # weaker evidence: the share of walls, and what a search finds

    @property
    def score(self) -> float:
        return self.candidate.weight + self.legend.score + self.border + self.ends + self.hints

    def maze(self, roles: Roles | None = None) -> Maze:
        table = self.candidate.table
        cells = table.grounds(roles or self.legend.roles)
        return Maze(table.rows, table.cols, cells, (0, 0), (0, 0), table.diagonal)


def decide(candidates: list[Candidate], request: Request) -> Guess:
    allowed = [candidate for candidate in candidates if request.allows(*candidate.formats)]
    if not allowed:
        other = msg("this is not in the format {name}", name=request.format)
        options = f"--format {candidates[0].formats[0]}"
        raise MazeError(other.with_aside(msg("try {options}", options=options)))
    proposals = [each for candidate in allowed for each in _proposals(candidate, request)]
    by_convention = max(proposals, key=lambda proposal: proposal.score)
    close = [each for each in proposals if each.score > by_convention.score - SURE - _MOST_HINTS]
    for proposal in close if len(close) > 1 else ():
        proposal.hints = _hints(proposal, request)
    best, *others = sorted(close, key=lambda proposal: -proposal.score)
    rivals = [other for other in others if other.score > best.score - SURE]
    if request.invert and by_convention.candidate is best.candidate:
        best = by_convention  # so that a program which passes `invert` always gets the same maze
    doubts = [*_objections(best, request), *best.candidate.doubts, *best.legend.doubts]
    calls = _close_calls(best, rivals, is_conventional=best.legend is by_convention.legend)
    doubts += [call for call in calls if not any(call.option == d.option != "" for d in doubts)]
    return Guess(_reading(best, doubts, request), best.candidate)


def _proposals(candidate: Candidate, request: Request) -> list[_Proposal]:
    outline = evidence.Outline(candidate.table)
    table = candidate.table
    if table.roles.keys() >= set(table.present()) and not request.roles:  # nothing to guess
        roles = {symbol: table.roles[symbol] for symbol in table.present()}
        return [_Proposal(candidate, outline, Legend(roles), evidence.CLOSED, 0)]
    stated = stated_roles(request.roles, table.present())
    proposals = []
    for legend in legends(candidate, outline, request.roles):
        walls = legend.symbols("wall")
        legend.score += _STATED_SYMBOL * len(stated)
        legend.score += _MARKED_END * len({"start", "goal"}.intersection(legend.roles.values()))
        border, ends = evidence.closed_border(outline, walls), evidence.open_ends(outline, walls)
        proposals.append(_Proposal(candidate, outline, legend, border, ends))
    return proposals


def _hints(proposal: _Proposal, request: Request) -> float:
    if not (walls := proposal.legend.symbols("wall")):
        return 0
    maze, ends = proposal.maze(), list[Cell]()
    known = marked_ends(proposal.candidate.table, proposal.legend.roles, maze)
    points = evidence.sparse_walls(proposal.outline, walls)
    for named, marked in zip((request.start, request.goal), known, strict=True):
        with suppress(MazeError):  # a bad end is refused later
            ends.append(check_cell("cell", named or marked, maze.rows, maze.cols))  # type: ignore[arg-type]
            points -= _NAMED_END_ON_WALL if named and not maze.is_open(named) else 0
    joined = evidence.route(maze, (ends[0], ends[1]) if len(ends) == 2 else None)
    if not joined and len(ends) == 2:
        return points - _CUT_OFF * proposal.border
    is_by_chance = walls == ["0"] and len(proposal.outline.rim) < _LONG_BORDER and not joined
    return points + joined - (proposal.border if is_by_chance and len(openings(maze)) == 2 else 0)


def _objections(best: _Proposal, request: Request) -> list[Doubt]:
    """Refuse what is no maze, unless the user has said that it is one."""
    candidate, legend = best.candidate, best.legend
    is_insisted = request.is_maze or bool(request.format)
    is_odd_line = best.outline.side == 1 and legend.has_strangers
    is_strange = legend.score + best.border < _NO_MAZE and not candidate.wall_choices
    if (is_strange or is_odd_line) and not (is_insisted or request.roles):
        counts = best.outline.counts
        symbols = sorted(counts, key=lambda symbol: -counts[symbol])
        options = legend_options([((legend.symbols("wall") or symbols)[0], "wall")])
        refusal = msg(
            "there seems to be no maze here: the symbols are {symbols}", symbols=names(symbols)
        )
        advice = msg("if there is one, name its walls, as in {options}", options=options)
        raise MazeError(refusal.with_aside(advice))
    if candidate.objection and not is_insisted:
        advice = msg("to read it anyway, use --format {name}", name=candidate.formats[0])
        raise MazeError(candidate.objection.with_aside(advice))
    is_settled = request.format == "pixels" or not candidate.objection
    return [] if is_settled or not candidate.objection else [Doubt(candidate.objection)]


def _close_calls(best: _Proposal, rivals: list[_Proposal], *, is_conventional: bool) -> list[Doubt]:
    """Return a doubt for the best other legend, and one for the best other layout."""
    doubts: dict[str, Doubt] = {}
    for rival in rivals:
        about = "walls" if rival.candidate is best.candidate else "layout"
        if about not in doubts and (other := rival.maze()) != best.maze():
            if about == "walls":
                doubts[about] = _other_legend(best, rival, is_conventional)
            else:
                doubts[about] = _other_layout(best.candidate, rival.candidate, other)
    return list(doubts.values())


def _other_legend(best: _Proposal, rival: _Proposal, is_conventional: bool) -> Doubt:
    walls, others = best.legend.symbols("wall"), rival.legend.symbols("wall")
    changes = [(symbol, "wall") for symbol in others if symbol not in walls]
    options = legend_options(changes[:3] or [(s, "floor") for s in walls if s not in others][:3])
    if set(walls).intersection(others) or not walls or not others:
        if changes:
            text = msg("{symbols} may be wall", symbols=names([symbol for symbol, _ in changes]))
        else:
            text = msg(
                "{symbols} may be floor", symbols=names([s for s in walls if s not in others])
            )
        return Doubt(text, options, "walls")
    text = msg(
        "{wall} was taken as wall, but {other} may be", wall=names(walls), other=names(others)
    )
    is_swap = set(others) == set(best.legend.symbols("floor"))
    return Doubt(text, options, "walls", is_inverse=is_conventional if is_swap else None)


def _other_layout(best: Candidate, rival: Candidate, maze: Maze) -> Doubt:
    if rival.span and rival.span[-1] not in best.span and best.span[-1] not in rival.span:
        return Doubt(msg("line {line} may begin another maze", line=rival.span[0]))
    name = next((name for name in rival.formats if name not in best.formats), "")
    text = msg("this could also be a maze of {rows}x{cols} cells", rows=maze.rows, cols=maze.cols)
    return Doubt(text, name and f"--format {name}")


def _reading(best: _Proposal, doubts: list[Doubt], request: Request) -> Reading:
    table, roles = best.candidate.table, best.legend.roles
    notes = [_wall_note(best, is_sure=all(doubt.about != "walls" for doubt in doubts))]
    notes += table.notes
    if table.has_rooms:
        rooms = f"{table.rows // 2}x{table.cols // 2}"
        notes.append(msg("{rooms} rooms and their walls were made into cells", rooms=rooms))
    maze = best.maze()
    if table.costs is not None and table.costs.translate(WITHOUT_COSTS) == maze.cells:
        maze = replace(maze, cells=table.costs)
    elif table.costs is not None:
        doubts.append(Doubt(msg('"costs" was skipped: it must be digits, with 0 at each wall')))
    if request.invert:
        swapped = {"wall": "floor", "start": "start", "goal": "goal"}
        roles = {symbol: swapped.get(str(role), "wall") for symbol, role in roles.items()}
        maze = best.maze(roles)
        notes.append(msg("walls and floor were then swapped, as asked"))
    found = set(stated_roles(request.roles, list(roles)).values())
    for role in {"wall", "start", "goal"}.intersection(request.roles.values()) - found:
        missing = names([symbol for symbol in request.roles if request.roles[symbol] == role])
        doubts.append(
            Doubt(msg("no cell holds {symbols}, which the legend names", symbols=missing))
        )
    doubts = [doubt for doubt in doubts if not _is_settled(doubt, request)]
    ending = Ending(
        table, roles, request, next((d for d in doubts if d.about in ("walls", "colours")), None)
    )
    maze = ending.placed(maze)
    is_numeric = all(s.lstrip("-").isdigit() for s in roles if roles[s] == "wall")
    is_numeric &= not {"0", "1", "-1"}.isdisjoint(roles)
    kind = NUMBER_MATRIX if table.kind is CHARACTER_GRID and is_numeric else table.kind
    warnings = tuple(
        doubt.text.with_aside(doubt.advice) if doubt.advice else doubt.text
        for doubt in doubts + ending.doubts
    )
    return Reading(maze, kind, (*notes, *ending.notes), warnings, legend_of(roles))


def _wall_note(best: _Proposal, *, is_sure: bool) -> str:
    walls = names(best.legend.symbols("wall"))
    if not walls:
        return msg("no cell is a wall")
    if is_sure and best.border >= SURE and not best.candidate.table.roles:
        return msg("{wall} is wall, and the border is made of it", wall=walls)
    return msg("{wall} is wall", wall=walls)


def _is_settled(doubt: Doubt, request: Request) -> bool:
    """Tell whether the user has stated what a doubt is about. A rival legend has heeded that."""
    stated = set(request.roles.values())
    if doubt.about in ("ends", "marks"):
        has_start = request.start is not None or "start" in stated
        return has_start and (request.goal is not None or "goal" in stated)
    is_stated = doubt.about == "colours" and not stated.isdisjoint({"wall", "floor"})
    return is_stated or (doubt.about in ("walls", "colours") and request.invert)
