"""The legends that a table may have: which symbols are walls, and what the others then mean."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations

from mazepy.formats.sources import quoted
from mazepy.formats.table import BLANK, COSTS, Role, Roles, Table
from mazepy.guessing.request import SURE, Candidate, Doubt, legend_options, stated_roles
from mazepy.guessing.vocabulary import (
    FAMILIAR,
    LINES,
    MARKS,
    RARE_MARKS,
    is_known,
    leaning,
    means_wall,
    plain,
)
from mazepy.maze import Maze
from mazepy.messages import listed, msg

_MOST_KINDS = 4  # of symbol that are tried as walls, alone and in pairs
_MOST_MARKS = 9  # cells with one letter, as in a micromouse goal
_CELLS_A_MARK = 7  # in a smaller table, a letter that marks an end is rarer than one in so many
_MAY_BE_ROUTE = 3  # a sign that leans no further towards wall, such as *, may draw a route
_MOST_OF_BORDER = 0.8
_MOST_NAMED = 6  # symbols in a message
# Points against a legend.
_SECOND_WALL = 14  # walls of two kinds, unless one of them is only the outer wall
_OUTER_WALL = 4  # and even then
_NO_FLOOR = 5
_STRANGER = 5  # a symbol that is left with no meaning; each further one adds a point
_ALL_STRANGERS = 15  # times the share of the cells that they fill
_UNKNOWN = 2  # a symbol with no usual meaning, as wall or as floor
_UNKNOWN_IN_FEW = 20  # divided by the number of cells, since a few signs may be anything
_NUMBER_AS_WALL, _NUMBER_AS_FLOOR = 1, 2.5  # beside 0, any other number stands for 1
_UNUSUAL_MARK = 2
_WALL_SIGN_AS_MARK = 0.25  # times its leaning, if another sign is the wall


@dataclass
class Legend:
    """A role for each symbol of a candidate, which makes it a maze."""

    candidate: Candidate
    roles: Roles
    sense: float = 0  # the points for what its symbols mean
    border: float = 0
    others: float = 0  # for its ends, a route between them, and its share of walls
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def score(self) -> float:
        return self.candidate.weight + self.sense + self.border + self.others

    def symbols(self, role: Role) -> list[str]:
        return [symbol for symbol, its_role in self.roles.items() if its_role == role]

    @cached_property
    def grounds(self) -> tuple[int, int, bytes]:
        table = self.candidate.table
        return table.rows, table.cols, table.grounds(self.roles)

    def maze(self) -> Maze:
        return Maze(*self.grounds, (0, 0), (0, 0), self.candidate.table.diagonal)


def legends(candidate: Candidate, stated: Roles) -> Iterator[Legend]:
    """Yield a legend for each set of symbols that may be the walls."""
    table, counts = candidate.table, candidate.table.counts
    known = _known_roles(table, stated_roles(stated, list(counts)))
    if len(known) == len(counts):
        yield Legend(candidate, known)
        return
    for symbol, role in candidate.key.items():
        if role in MARKS and counts.get(symbol) == 1 and role not in known.values():
            known.setdefault(symbol, role)
    known |= _usual_marks(counts, known)
    kinds = _kinds([symbol for symbol in counts if symbol not in known], counts)
    tried = [] if "wall" in table.roles.values() else kinds[:_MOST_KINDS]
    given = [symbol for symbol in known if known[symbol] == "wall"]
    for chosen in chain.from_iterable(combinations(tried, size) for size in (1, 0, 2)):
        legend = Legend(candidate, known | {symbol: "wall" for kind in chosen for symbol in kind})
        if {"0", "1"} <= set(legend.symbols("wall")) and not {"0", "1"} <= set(given):
            continue  # one of the two is the floor
        inner = [kind for kind in (*chosen, given) if kind]
        if not any(means_wall(s) and leaning(s) <= _MAY_BE_ROUTE for s, *_ in inner):
            inner = [kind for kind in inner if not _is_outer_wall(kind, table)]
        legend.sense -= _SECOND_WALL * max(len(inner) - 1, 0)
        legend.sense -= _OUTER_WALL if len(chosen) > 1 else 0
        legend.sense -= sum(_misfit(kind[0], "wall", table) for kind in chosen)
        _add_rare_marks(legend, table)
        _add_costs(legend, counts)
        _add_floor(legend, table)
        yield legend


def _known_roles(table: Table, stated: Roles) -> Roles:
    """Return the format's roles, changed as the user states.

    If the user calls the only floor a wall, the walls become floor, and the other way round.
    """
    replaced = {"start", "goal"}.intersection(stated.values())
    fixed = {symbol: table.roles[symbol] for symbol in table.counts if symbol in table.roles}
    roles = {s: "floor" if role in replaced else role for s, role in fixed.items()} | stated
    for lost, other in ("floor", "wall"), ("wall", "floor"):
        is_renamed = any(fixed.get(s) == lost and role == other for s, role in stated.items())
        if is_renamed and lost not in roles.values():
            roles |= {s: lost for s in roles if roles[s] == other and s not in stated}
    return roles


def _usual_marks(counts: dict[str, int], known: Roles) -> Roles:
    """Return the letters that mark the ends, and the digits 2 and 3 where they do."""
    most = min(_MOST_MARKS, max(2, sum(counts.values()) // _CELLS_A_MARK))
    rare = [symbol for symbol in counts if counts[symbol] <= most]
    marks: Roles = {}
    for end, letters in MARKS.items():
        if found := [s for s in rare if s not in known and plain(s) in set(letters)]:
            marks[min(found, key=lambda s: (counts[s] > 1, letters.index(plain(s))))] = end
    is_numeric = not {"0", "1", "-1"}.isdisjoint(counts) and {"#", "."}.isdisjoint(counts)
    if is_numeric and len(marks) < 2 and COSTS.keys() & rare == {"2", "3"} and counts["2"] == 1:
        marks |= {"2": "start", "3": "goal"}
    if marks == {"A": "start"} and counts.get("D") == 1:  # departure and arrival
        marks = {"D": "start", "A": "goal"}
    is_pacman = "P" in marks and counts.get(".") == 1 and not {BLANK, "-"}.isdisjoint(counts)
    if is_pacman and ("%" in counts or "goal" not in marks.values()):
        marks = {"P": "start", ".": "goal"}
    return {s: end for s, end in marks.items() if s not in known and end not in known.values()}


def _kinds(symbols: list[str], counts: dict[str, int]) -> list[list[str]]:
    """Group the symbols that go together, such as all that draw lines; the commonest first."""
    has_lines = any(symbol in set(LINES[2:]) for symbol in symbols)

    def kind(symbol: str) -> str:
        if has_lines and (symbol in set(LINES) or (symbol == "_" and BLANK in counts)):
            return "|"
        if leaning(symbol) == leaning("#"):
            return "#"
        if symbol == "T" and min(counts["T"], counts.get("@", 0)) > 1:  # a tree on a game map
            return "@"
        return {"x": "X", "w": "W"}.get(plain(symbol), plain(symbol))

    kinds: dict[str, list[str]] = {}
    for symbol in sorted(symbols, key=leaning, reverse=True):
        kinds.setdefault(kind(symbol), []).append(symbol)
    kinds.pop(BLANK, None)
    return sorted(kinds.values(), key=lambda k: (k != kinds.get("#"), -sum(counts[s] for s in k)))


def _is_outer_wall(kind: list[str], table: Table) -> bool:
    """Tell whether these symbols make most of the border, and stand nowhere else."""
    on_rim, in_all = sum(map(table.rim.count, kind)), sum(table.counts[s] for s in kind)
    return leaning(kind[0]) >= 0 and _MOST_OF_BORDER * len(table.rim) <= on_rim == in_all


def _misfit(symbol: str, role: str, table: Table) -> float:
    """Return the points against a symbol as "wall" or as "floor"."""
    if is_known(symbol):
        return max(0, -leaning(symbol) if role == "wall" else leaning(symbol))
    if symbol.isdigit() and "0" in table.counts and table.counts[symbol] > 1:
        return _NUMBER_AS_WALL if role == "wall" else _NUMBER_AS_FLOOR
    if symbol in COSTS and role == "wall" and "." in table.counts:
        return _SECOND_WALL  # it is terrain
    return _UNKNOWN + _UNKNOWN_IN_FEW / len(table.cells)


def _add_rare_marks(legend: Legend, table: Table) -> None:
    """Fill in the ends that are still unmarked, from symbols that stand once."""
    counts = table.counts
    lone = [s for s, count in counts.items() if count == 1 and s not in legend.roles]
    lone.sort(key=lambda s: (s if s.isdigit() else "", table.find(s, 1)))
    for end, signs in RARE_MARKS.items():
        if not legend.symbols(end) and (sign := next((s for s in signs if s in lone), None)):
            legend.roles[sign] = end
            lone.remove(sign)
    if not {"1", "2"} == set(filter(str.isdigit, counts)) <= set(lone):  # the ends, numbered
        grounds = ("0",) if "-1" in counts else ("0", "1")
        is_terrain = _are_digits_costs(legend, counts) and not _may_mark(counts)
        lone = [s for s in lone if plain(s) not in grounds and not (is_terrain and s.isdigit())]
    lone = [s for s in lone if leaning(s) > -FAMILIAR]
    missing = [end for end in MARKS if not legend.symbols(end)]
    if not 0 < len(lone) <= len(missing):
        return
    ends = missing if len(lone) > 1 or lone == ["2"] else missing[-1:]
    legend.roles |= dict(zip(lone, ends, strict=False))
    misfit = sum(max(0, leaning(symbol)) for symbol in lone)
    misfit *= _WALL_SIGN_AS_MARK if legend.symbols("wall") else 1
    legend.sense -= _UNUSUAL_MARK * len(lone) + misfit
    start, goal = (names(legend.symbols(end)) for end in MARKS)
    if start and goal:
        text = msg("{start} was taken as the start, and {goal} as the goal", start=start, goal=goal)
        legend.doubts.append(Doubt(text, "--swap-ends", "marks"))
    else:
        text = msg("{symbol} was taken to mark an end", symbol=names(lone))
        options = legend_options(zip(lone, ends, strict=False))
        legend.doubts.append(Doubt(text, options, "marks", confirms=True))


def _are_digits_costs(legend: Legend, counts: dict[str, int]) -> bool:
    walls = legend.symbols("wall")
    if "0" in counts and "#" not in map(plain, walls):
        return False
    return not any(plain(s).isdigit() for s in walls) and bool(walls or "." in counts)


def _may_mark(counts: dict[str, int]) -> bool:
    """Tell whether this is a matrix of -1 and floor, in which a digit may be a mark."""
    return "-1" in counts and sum(counts.get(digit, 0) > 1 for digit in COSTS) < 2


def _add_costs(legend: Legend, counts: dict[str, int]) -> None:
    costs = [symbol for symbol in counts if symbol in COSTS and symbol not in legend.roles]
    if costs and _are_digits_costs(legend, counts):
        legend.roles |= {digit: COSTS[digit] for digit in costs}
        if _may_mark(counts) or {".", BLANK, "S", "-1"}.isdisjoint(counts):
            legend.sense -= _UNUSUAL_MARK
            doubt = msg("the digits were taken as terrain costs")
            legend.doubts.append(Doubt(doubt, legend_options((s, "floor") for s in costs)))


def _add_floor(legend: Legend, table: Table) -> None:
    """One kind of symbol is the floor. Others are floor too, with a doubt unless that is usual."""
    counts, has_walls = table.counts, bool(legend.symbols("wall"))
    rest = [symbol for symbol in counts if symbol not in legend.roles]
    has_floor = bool(legend.symbols("floor"))
    legend.roles |= dict.fromkeys(rest, "floor")
    if set(legend.roles.values()) <= {"wall", "start", "goal"}:
        legend.sense -= _NO_FLOOR
    if not has_walls and {".", "-"} <= set(rest):  # either may be floor, but hardly both
        legend.sense -= SURE
    if {"0", "1"} <= set(counts):  # then a blank is a missing cell, which has its own warning
        rest = [symbol for symbol in rest if symbol != BLANK]
    rest.sort(key=lambda symbol: (leaning(symbol), -counts[symbol]))
    if rest and (not has_floor or (has_walls and leaning(rest[0]) < 0)):
        legend.sense -= _misfit(rest.pop(0), "floor", table)
    usual = ("0" if "0" in counts else "1") if has_walls else None  # a digit for plain floor
    rest = [symbol for symbol in rest if legend.candidate.key.get(symbol) != "floor"]
    if strangers := [s for s in rest if leaning(s) > -FAMILIAR and plain(s) != usual]:
        share = sum(counts[symbol] for symbol in strangers) / len(table.cells)
        legend.sense -= _STRANGER + len(strangers[1:][:_MOST_NAMED]) + _ALL_STRANGERS * share
        legend.sense -= max(max(map(leaning, strangers)) - 1, 0) / 2
        doubt = msg("cells marked {symbols} were taken as floor", symbols=names(strangers))
        may_be_wall = len(strangers) == 1 and counts[strangers[0]] > 1
        options = legend_options((s, "wall" if may_be_wall else "floor") for s in strangers)
        legend.doubts.append(Doubt(doubt, options, confirms=not may_be_wall))


def names(symbols: list[str]) -> str:
    return listed(
        [*map(quoted, symbols[:_MOST_NAMED]), *(["..."] if symbols[_MOST_NAMED:] else [])]
    )
