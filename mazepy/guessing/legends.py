"""The legends that a table may have: which symbols are walls, and what the others then mean."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations, groupby
from math import inf

from mazepy.formats.sources import quoted
from mazepy.formats.table import BLANK, COSTS, Role, Roles, Table, openings, rim
from mazepy.guessing.request import SURE, Candidate, Doubt, legend_options, stated_roles
from mazepy.guessing.vocabulary import FAMILIAR, LINES, MARKS, RARE_MARKS, is_known, leaning, plain
from mazepy.maze import WALL, Cell, Maze
from mazepy.messages import listed, msg
from mazepy.search import flat_distances

_MOST_KINDS = 4  # of symbol that are tried as walls, in every combination
_MOST_MARKS = 9  # of one letter, as in a micromouse goal
_MAY_BE_ROUTE = 3  # a symbol that leans no further to being a wall may draw a route
# What counts against a legend, in points.
_SECOND_WALL = 14  # walls of two kinds, unless one of them is only the outer wall
_OUTER_WALL = 4  # and even then
_NO_FLOOR = 5
_STRANGER = 5  # a symbol that is left with no meaning
_UNUSUAL_MARK = 2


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
        if not any(1 < leaning(kind[0]) <= _MAY_BE_ROUTE for kind in inner):
            inner = [kind for kind in inner if not _is_outer_wall(kind, table)]
        legend.sense -= _SECOND_WALL * max(len(inner) - 1, 0)
        legend.sense -= _OUTER_WALL if len(chosen) > 1 else 0
        legend.sense -= sum(_misfit(kind[0], +1, table) for kind in chosen)
        _add_rare_marks(legend, table)
        _add_costs(legend, counts)
        _add_floor(legend, table)
        yield legend


def _known_roles(table: Table, stated: Roles) -> Roles:
    """Lay the user's roles over the format's. Naming all floor as wall, or back, swaps the two."""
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
    most = min(_MOST_MARKS, max(2, sum(counts.values()) // 7))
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
    is_pacman = "P" in marks and counts.get(".") == 1 and {BLANK, "-"} & set(counts)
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
        is_tree = symbol == "T" and counts["T"] > 1 and counts.get("@", 0) > 1
        return "@" if is_tree else {"x": "X", "w": "W"}.get(plain(symbol), plain(symbol))

    kinds: dict[str, list[str]] = {}
    for symbol in sorted(symbols, key=leaning, reverse=True):
        kinds.setdefault(kind(symbol), []).append(symbol)
    kinds.pop(BLANK, None)
    return sorted(kinds.values(), key=lambda k: (k != kinds.get("#"), -sum(counts[s] for s in k)))


def _is_outer_wall(kind: list[str], table: Table) -> bool:
    """Tell symbols that make most of the border, and stand nowhere else."""
    on_rim, in_all = sum(map(table.rim.count, kind)), sum(table.counts[s] for s in kind)
    return table.side > 2 and leaning(kind[0]) >= 0 and 0.8 * len(table.rim) <= on_rim == in_all


def _misfit(symbol: str, towards: int, table: Table) -> float:
    """Return the points against a symbol as wall (`towards` is 1) or as floor (it is -1)."""
    if is_known(symbol):
        return max(0, -towards * leaning(symbol))
    if symbol.isdigit() and "0" in table.counts and table.counts[symbol] > 1:
        return 1 + max(0, -towards * 1.5)  # a number beside 0 stands for 1
    if symbol in COSTS and towards > 0 and "." in table.counts:
        return _SECOND_WALL  # it is terrain
    return 2 + 20 / len(table.cells)


def _add_rare_marks(legend: Legend, table: Table) -> None:
    """Fill in the ends that are still unmarked, from symbols that stand once."""
    counts = table.counts
    lone = [s for s, count in counts.items() if count == 1 and s not in legend.roles]
    lone.sort(key=lambda s: (s if s.isdigit() else "", table.find(s, 1)))
    for end, signs in RARE_MARKS.items():
        if not legend.symbols(end) and (sign := next((s for s in signs if s in lone), None)):
            legend.roles[sign] = end
    is_terrain = _are_digits_costs(legend, counts) and not _may_mark(counts)
    is_numbered = (
        [s for s in lone if s.isdigit()] == sorted(filter(str.isdigit, counts)) == ["1", "2"]
    )
    lone = [
        s
        for s in lone
        if s not in legend.roles and (is_numbered or not (is_terrain and s.isdigit()))
    ]
    grounds = ("0",) if "-1" in counts or is_numbered else ("0", "1")
    lone = [s for s in lone if leaning(s) > -FAMILIAR and plain(s) not in grounds]
    missing = [end for end in MARKS if not legend.symbols(end)]
    if lone and len(lone) <= len(missing):
        ends = missing if len(lone) > 1 or lone == ["2"] else missing[-1:]
        legend.roles |= dict(zip(lone, ends, strict=False))
        misfit = sum(max(0, leaning(symbol)) for symbol in lone)
        legend.sense -= _UNUSUAL_MARK * len(lone) + misfit / (4 if legend.symbols("wall") else 1)
        start, goal = (names(legend.symbols(end)) for end in MARKS)
        if start and goal:
            doubt = msg(
                "{start} was taken as the start, and {goal} as the goal", start=start, goal=goal
            )
            legend.doubts.append(Doubt(doubt, "--swap-ends", "marks"))
        else:
            doubt = msg("{symbol} was taken to mark an end", symbol=names(lone))
            options = legend_options(zip(lone, ends, strict=False))
            legend.doubts.append(Doubt(doubt, options, "marks", confirms=True))


def _are_digits_costs(legend: Legend, counts: dict[str, int]) -> bool:
    walls = legend.symbols("wall")
    if "0" in counts and "#" not in map(plain, walls):
        return False
    return not any(plain(s).isdigit() for s in walls) and bool(walls or "." in counts)


def _may_mark(counts: dict[str, int]) -> bool:
    """Tell a matrix of -1 and floor, in which another number need not be a cost."""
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
    if {"0", "1"} <= set(counts):  # so a blank is a missing cell, which the layout has doubted
        rest = [symbol for symbol in rest if symbol != BLANK]
    rest.sort(key=lambda symbol: (leaning(symbol), -counts[symbol]))
    if rest and (not has_floor or (has_walls and leaning(rest[0]) < 0)):
        legend.sense -= _misfit(rest.pop(0), -1, table)
    usual = ("0" if "0" in counts else "1") if has_walls else None  # a digit for plain floor
    rest = [symbol for symbol in rest if legend.candidate.key.get(symbol) != "floor"]
    if strangers := [s for s in rest if leaning(s) > -FAMILIAR and plain(s) != usual]:
        share = sum(counts[symbol] for symbol in strangers) / len(table.cells)
        legend.sense -= _STRANGER + min(len(strangers) - 1, 6) + 15 * share
        legend.sense -= max(max(map(leaning, strangers)) - 1, 0) / 2
        doubt = msg("cells marked {symbols} were taken as floor", symbols=names(strangers))
        is_open = len(strangers) > 1 or counts[strangers[0]] == 1  # to more meanings than wall
        options = legend_options((s, "floor" if is_open else "wall") for s in strangers)
        legend.doubts.append(Doubt(doubt, options, confirms=is_open))


def names(symbols: list[str]) -> str:
    return listed([*map(quoted, symbols[:6]), *(["..."] if symbols[6:] else [])])


MOST_SEARCHED = 300_000  # cells; a larger table is judged without a search
NEARLY_CLOSED = 0.85  # of a border is wall

_CLOSED = 12.0  # a large border of walls, with two openings at most
_ROUTE = 3.0  # joins the ends
_UNMARKED_ROUTE = 3.5  # joins two corners or openings, which must first be open
_BY_WALL = 0.75  # for each cell of a small border
_BY_CHANCE = {0: 15, 1: 17, 2: 15}  # cells of a border of floor that prove nothing, by its gaps
_ENDS_ON_WALLS = 10.0
_SPARSE_WALLS = 1.5
_ONE_PIECE = 4.0
_NEARLY_ALL = 0.95  # of the floor


def closed_border(table: Table, walls: Collection[str]) -> float:
    """A small border can be closed by chance, and an open field has one that is all floor.

    So a symbol that usually means floor needs a longer border, and no usual wall beside it.
    """
    length, count = len(table.rim), sum(map(table.rim.count, walls))
    if table.side < 3 or count < 0.75 * length:
        return 0
    gaps = sum(not is_wall for is_wall, _ in groupby(table.rim, walls.__contains__))
    corners = [(row, col) for row in (0, table.rows - 1) for col in (0, table.cols - 1)]
    is_closed = count >= length - 2 or (gaps <= 2 and count >= 0.9 * length)
    is_closed &= all(table.symbol(corner) in walls for corner in corners)
    is_solid = table.side >= 5 and _inner_share(table, walls) > 0.68
    if any(leaning(symbol) >= 0 for symbol in walls):
        points = min(_CLOSED, _BY_WALL * count) / (4 if is_solid else 1)
        is_nearly = count >= NEARLY_CLOSED * length >= 25
    elif is_solid or any(leaning(s) > 1 and n > 1 for s, n in table.counts.items()):
        return 0
    else:
        points = min(_CLOSED, max(2 * (count - _BY_CHANCE.get(gaps, 0)), 0))
        is_nearly = count >= 0.9 * length >= 90
    return points if is_closed else points / 3 if is_nearly else 0


def open_ends(table: Table, walls: Collection[str]) -> float:
    """Ends that the file gives as coordinates should be open, best as they are usually meant."""
    fitting = table.open_ends(walls)
    if not table.ends or any(ends.is_usual for ends in fitting):
        return 0
    return -_ENDS_ON_WALLS / 2 if fitting else -_ENDS_ON_WALLS


def sparse_walls(table: Table, walls: Collection[str]) -> float:
    """With no outer wall, less than half of a maze is usually wall."""
    return _SPARSE_WALLS * min(max((0.55 - _inner_share(table, walls)) / 0.1, 0), 1)


def _inner_share(table: Table, walls: Collection[str]) -> float:
    """Return the share of walls, leaving out the border of all but a small table."""
    border = table.rim if table.side >= 5 else []
    count = sum(table.counts[symbol] - border.count(symbol) for symbol in walls)
    return count / (len(table.cells) - len(border))


def one_piece(maze: Maze) -> float:
    """A maze's floor is usually in one piece. So are walls that ring it, or a lone obstacle."""
    border = border_of(maze)
    if min(maze.rows, maze.cols) < 5 or not 2 < border.count(WALL) < len(border) - 2:
        return 0
    floor = [at for at, cell in enumerate(maze.cells) if cell != WALL] or [0]
    middle = divmod(floor[len(floor) // 2], maze.cols)
    reached = sum(cost < inf for cost in flat_distances(replace(maze, start=middle)))
    return _ONE_PIECE if reached >= _NEARLY_ALL * len(floor) else 0


def route(maze: Maze, ends: list[Cell]) -> float:
    """Count a route between the ends.

    Unknown ends are tried at two openings, or at the corners unless the floor rings the rest, as
    an outer wall would. With more than two gaps, the rest must be in one piece, as a floor is.
    """
    points = _ROUTE if len(ends) == 2 else _UNMARKED_ROUTE
    if len(ends) < 2 and len(ends := openings(maze)) < 2:
        border = border_of(maze)
        walls = border.count(WALL)
        is_sparse = walls / len(border) < maze.cells.count(WALL) / len(maze.cells) - 0.15
        inverse = replace(maze, cells=bytes(cell == WALL for cell in maze.cells))
        is_ringed = walls <= 2 or (is_sparse and one_piece(inverse) > 0)
        if is_ringed and min(maze.rows, maze.cols) >= 5:
            return 0
        ends = [(0, 0), (maze.rows - 1, maze.cols - 1)]
    return points if route_cost(replace(maze, start=ends[0], goal=ends[1])) < inf else 0


def border_of(maze: Maze) -> list[int]:
    return [maze.cells[at] for at in rim(maze.rows, maze.cols)]


def route_cost(maze: Maze) -> float:
    return flat_distances(maze)[maze.goal[0] * maze.cols + maze.goal[1]]
