"""The legends that a table may have: which symbols are walls, and what the others then mean."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, combinations

from mazepy.formats.lines import quoted
from mazepy.formats.table import BLANK, COSTS, Roles
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.evidence import Outline
from mazepy.guessing.request import legend_options
from mazepy.guessing.vocabulary import (
    FAMILIAR,
    LINES,
    MARKS,
    RARE_MARKS,
    leaning,
    plain,
    rgb_of,
)
from mazepy.messages import listed, msg, plural

_MOST_KINDS = 4  # of symbol that are tried as walls, in every combination
_MOST_MARKS = 9  # of one letter, as in a micromouse goal
_MAY_BE_ROUTE = 3  # a symbol that leans no further to being a wall may draw a route
_NEAR_COLOUR = 40  # in each channel
# What counts against a legend, in points.
_SECOND_WALL = 14  # walls of two kinds, unless one of them is only the outer wall
_OUTER_WALL = 4  # and even then
_ALL_ALIKE = 100  # a picture with no wall, or no floor
_NO_FLOOR = 5
_STRANGER = 5  # a symbol that is left with no meaning
_UNUSUAL_MARK = 2


@dataclass(slots=True)
class Legend:
    roles: Roles
    score: float = 0
    doubts: list[Doubt] = field(default_factory=list)
    has_strangers: bool = False

    def symbols(self, role: str) -> list[str]:
        return [symbol for symbol, its_role in self.roles.items() if its_role == role]


def legends(candidate: Candidate, outline: Outline, stated: Roles) -> Iterator[Legend]:
    """Yield a legend for each set of symbols that may be the walls."""
    counts = outline.counts
    stated = stated_roles(stated, list(counts))
    known = _known_roles(candidate.table.roles, stated, list(counts))
    free = [symbol for symbol in counts if symbol not in known]
    if candidate.wall_choices:
        for walls, weight in candidate.wall_choices:
            roles: Roles = {symbol: "wall" if symbol in walls else "floor" for symbol in free}
            has_both = {"wall", "floor"} <= set((roles | known).values())
            yield Legend(roles | known, weight if has_both else weight - _ALL_ALIKE)
        return
    known |= _usual_marks(free, counts, known)
    kinds = _kinds([symbol for symbol in free if symbol not in known], counts)
    tried = [] if "wall" in candidate.table.roles.values() else kinds[:_MOST_KINDS]
    for chosen in chain.from_iterable(combinations(tried, size) for size in (1, 0, 2)):
        legend = Legend(known | {symbol: "wall" for kind in chosen for symbol in kind})
        inner = [kind for kind in (*chosen, [s for s in known if known[s] == "wall"]) if kind]
        if not any(
            0 < (leaning(kind[0]) or 0) <= _MAY_BE_ROUTE and kind[0] != "1" for kind in inner
        ):
            inner = [k for k in inner if (leaning(k[0]) or 0) < 0 or not outline.is_only_on_rim(k)]
        legend.score -= _SECOND_WALL * max(len(inner) - 1, 0)
        legend.score -= _OUTER_WALL if len(chosen) > 1 else 0
        legend.score -= sum(_misfit(kind[0], +1, outline) for kind in chosen)
        _add_rare_marks(legend, outline)
        _add_costs(legend, counts)
        _add_floor(legend, outline)
        yield legend


def stated_roles(stated: Roles, symbols: list[str]) -> Roles:
    """Return the user's roles for the symbols that are here. A colour need only be near."""
    roles: Roles = {}
    for wanted, role in stated.items():
        distances = {
            symbol: max(abs(a - b) for a, b in zip(rgb, other, strict=True))
            for symbol in symbols
            if (rgb := rgb_of(wanted)) and (other := rgb_of(symbol))
        }
        nearest = min(distances, key=distances.__getitem__, default=wanted)
        if wanted in symbols or distances.get(nearest, 255) <= _NEAR_COLOUR:
            roles[nearest] = role
    return roles


def _known_roles(fixed: Roles, stated: Roles, symbols: list[str]) -> Roles:
    """Lay the user's roles over the format's. Naming the floor as wall swaps the two."""
    replaced = {"start", "goal"}.intersection(stated.values())
    kept = {s: "floor" if fixed[s] in replaced else fixed[s] for s in symbols if s in fixed}
    if "floor" in kept.values() and "floor" not in (kept | stated).values():
        swapped = [s for s in stated if kept.get(s) == "floor" and stated[s] == "wall"]
        kept |= {symbol: "floor" for symbol in kept if kept[symbol] == "wall" and swapped}
    return kept | stated


def _usual_marks(free: list[str], counts: dict[str, int], known: Roles) -> Roles:
    """Return the letters that mark the ends, and the digits 2 and 3 where they do."""
    most = min(_MOST_MARKS, max(2, sum(counts.values()) // 7))
    marks: Roles = {}
    for end, letters in MARKS.items():
        found = [s for s in free if counts[s] <= most and plain(s) in set(letters)]
        if found and end not in known.values():
            marks[min(found, key=lambda s: (counts[s] > 1, letters.index(plain(s))))] = end
    digits = {symbol for symbol in counts if symbol in COSTS and counts[symbol] <= most}
    is_numeric = not {"0", "1", "-1"}.isdisjoint(counts) and {"#", "."}.isdisjoint(counts)
    if is_numeric and digits >= {"2", "3"} and counts["2"] == 1 and len(digits) == 2:
        pairs = (("2", "start"), ("3", "goal"))
        marks |= {digit: end for digit, end in pairs if digit in free and end not in known.values()}
    if marks.get("P") == "start" and counts.get(".") == 1 and {BLANK, "-"} & set(counts):
        is_pacman = "." in free and ("%" in counts or "goal" not in marks.values())
        if is_pacman and "goal" not in known.values():
            marks = {"P": "start", ".": "goal"}
    return marks


def _kinds(symbols: list[str], counts: dict[str, int]) -> list[list[str]]:
    """Group the symbols that go together, such as all that draw lines; the commonest first."""
    has_lines = any(symbol in set(LINES[2:]) for symbol in symbols)

    def kind(symbol: str) -> str:
        if has_lines and symbol in set(LINES):
            return "|"
        if leaning(symbol) == leaning("#"):
            return "#"
        is_tree = symbol == "T" and counts["T"] > 1 and counts.get("@", 0) > 1
        return "@" if is_tree else {"x": "X", "w": "W"}.get(plain(symbol), plain(symbol))

    kinds: dict[str, list[str]] = {}
    for symbol in sorted(symbols, key=lambda symbol: -(leaning(symbol) or 0)):
        kinds.setdefault(kind(symbol), []).append(symbol)
    kinds.pop(BLANK, None)
    return sorted(kinds.values(), key=lambda k: (k != kinds.get("#"), -sum(counts[s] for s in k)))


def _misfit(symbol: str, towards: int, outline: Outline) -> float:
    """Return the points against a symbol as wall (`towards` is 1) or as floor (it is -1)."""
    lean = leaning(symbol)
    if lean is None and symbol.isdigit() and "0" in outline.counts and outline.counts[symbol] > 1:
        return 1 + max(0, -towards * 1.5)  # a number beside 0 stands for 1
    if symbol in COSTS and towards > 0 and "." in outline.counts:
        return _SECOND_WALL  # it is terrain
    if lean is None:
        return 2 + 20 / outline.size
    return max(0, -towards * lean)


def _add_rare_marks(legend: Legend, outline: Outline) -> None:
    """Fill in the ends that are still unmarked, from symbols that stand once."""
    counts = outline.counts
    lone = [s for s, count in counts.items() if count == 1 and s not in legend.roles]
    lone.sort(key=lambda s: (s if s.isdigit() else "", outline.table.find(s, 1)))
    for end, signs in RARE_MARKS.items():
        if not legend.symbols(end) and (sign := next((s for s in signs if s in lone), None)):
            legend.roles[sign] = end
    is_terrain = _are_digits_costs(legend, counts) and "-1" not in counts
    lone = [s for s in lone if s not in legend.roles and not (is_terrain and s.isdigit())]
    lone = [s for s in lone if (leaning(s) or 0) > -FAMILIAR and plain(s) != "0"]
    lone = [s for s in lone if plain(s) != "1" or "-1" in counts]
    missing = [end for end in MARKS if not legend.symbols(end)]
    if lone and len(lone) <= len(missing):
        ends = missing if len(lone) > 1 or lone == ["2"] else missing[-1:]
        taken: Roles = dict(zip(lone, ends, strict=False))
        legend.roles |= taken
        misfit = sum(max(0, leaning(symbol) or 0) for symbol in lone)
        legend.score -= _UNUSUAL_MARK * len(lone) + misfit / (4 if legend.symbols("wall") else 1)
        legend.has_strangers = True
        doubt = plural(
            "{symbols} was taken to mark an end",
            "{symbols} were taken to mark the ends",
            len(lone),
            symbols=names(lone),
        )
        legend.doubts.append(Doubt(doubt, legend_options(taken.items()), "marks"))


def _are_digits_costs(legend: Legend, counts: dict[str, int]) -> bool:
    walls = legend.symbols("wall")
    if "0" in counts and "#" not in map(plain, walls):
        return False
    return not any(plain(s).isdigit() for s in walls) and bool(walls or "." in counts)


def _add_costs(legend: Legend, counts: dict[str, int]) -> None:
    costs = [symbol for symbol in counts if symbol in COSTS and symbol not in legend.roles]
    if costs and _are_digits_costs(legend, counts):
        legend.roles |= {digit: COSTS[digit] for digit in costs}
        if not {".", BLANK, "S"} & set(counts) or "-1" in counts:
            legend.score -= _UNUSUAL_MARK
            doubt = msg("the digits were taken as terrain costs")
            legend.doubts.append(Doubt(doubt, legend_options((s, "floor") for s in costs[:3])))


def _add_floor(legend: Legend, outline: Outline) -> None:
    """One kind of symbol is the floor. Others are floor too, with a doubt unless that is usual."""
    counts, has_walls = outline.counts, bool(legend.symbols("wall"))
    rest = [symbol for symbol in counts if symbol not in legend.roles]
    has_floor = bool(legend.symbols("floor"))
    legend.roles |= dict.fromkeys(rest, "floor")
    if set(legend.roles.values()) <= {"wall", "start", "goal"}:
        legend.score -= _NO_FLOOR
    if {"0", "1"} <= set(counts):  # so a blank is a missing cell, which the layout has doubted
        rest = [symbol for symbol in rest if symbol != BLANK]
    rest.sort(key=lambda symbol: (leaning(symbol) or 0, -counts[symbol]))
    if rest and (not has_floor or (has_walls and (leaning(rest[0]) or 0) < 0)):
        legend.score -= _misfit(rest.pop(0), -1, outline)
    usual = ("0" if "0" in counts else "1") if has_walls else None  # a digit for plain floor
    if strangers := [s for s in rest if (leaning(s) or 0) > -FAMILIAR and plain(s) != usual]:
        share = sum(map(counts.__getitem__, strangers)) / outline.size
        legend.score -= _STRANGER + min(len(strangers) - 1, 6) + 15 * share
        legend.score -= max(max(leaning(s) or 0 for s in strangers) - 1, 0) / 2
        legend.has_strangers = True
        doubt = msg("cells marked {symbols} were taken as floor", symbols=names(strangers))
        legend.doubts.append(Doubt(doubt, legend_options([(strangers[0], "wall")])))


def names(symbols: list[str]) -> str:
    return listed([*map(quoted, symbols[:6]), *(["..."] if symbols[6:] else [])])
