"""The Count view: in how many grids of one size do the walkers meet? It has no board.

Here are its settings, among which a result can travel in a link.
"""

import json
from functools import lru_cache

from app.state.session import Session
from app.state.settings import Setting, flag, one_of, whole_number
from app.views.meet import HANDS
from mazepy.counting import METHODS, Census
from mazepy.formats.link import pack_text, unpack_text
from mazepy.maze import check_size
from mazepy.meeting import BOOK, READINGS, Rule
from mazepy.rooms import AnyMaze

GivenCount = tuple[int, int, int]  # the rows, the columns, and the count that someone got

IS_EDITABLE = False
RESULT_VERSION = 1
MOST_CELLS = 5000  # more than any count that is within reach
MOST_DIGITS = 4000  # more than any such count has


def first_maze(opening: AnyMaze) -> AnyMaze:
    return opening


def question(session: Session) -> None:
    return None


def options(session: Session) -> None:
    return None


def _parse_size(text: str) -> tuple[int, int] | None:
    rows, _, cols = map(whole_number, text.partition("x"))
    return None if rows is None or cols is None else (rows, cols)


def _parse_question(text: str) -> GivenCount | None:
    size, _, number = text.partition(".")
    is_number = number.isascii() and number.isdecimal() and len(number) <= MOST_DIGITS
    return (*sides, int(number)) if is_number and (sides := _parse_size(size)) else None


def _spell_question(question: GivenCount | None) -> str:
    return "{}x{}.{}".format(*question) if question else ""


def spell_reading(rule: Rule) -> str:
    return f"{HANDS.spell(rule.hands)}.{rule.until}.{rule.tie}.{int(rule.passing)}"


_READINGS = {spell_reading(rule): rule for rule in READINGS}


def _spell_result(census: Census | None) -> str:
    if census is None:
        return ""
    what = RESULT_VERSION, census.rows, census.cols, census.method, spell_reading(census.rule)
    steps = None if census.by_step is None else list(census.by_step.items())
    fields = [*what, census.solvable, census.meeting, steps, census.by_cell]
    return pack_text(json.dumps(fields, separators=(",", ":")))


@lru_cache(maxsize=2)
def _parse_result(text: str) -> Census | None:
    """Anyone can write a link, so accept only numbers that a count could give."""
    try:
        version, rows, cols, method, reading, solvable, meeting, steps, cells = json.loads(
            unpack_text(text) or ""
        )
        rows, cols = check_size(rows, cols)
        by_step = None if steps is None else dict(steps)
        by_cell = None if steps is None else tuple(map(tuple, cells))
        rule = _READINGS[reading]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    if version != RESULT_VERSION or method not in METHODS or rows * cols > MOST_CELLS:
        return None
    census = Census(
        rows, cols, method, 2 ** (rows * cols), solvable, meeting, by_step, by_cell, rule
    )
    return census if _adds_up(census) else None


def _adds_up(census: Census) -> bool:
    steps, cells = census.by_step or {}, [each for row in census.by_cell or () for each in row]
    numbers = [census.solvable, census.meeting, *steps, *steps.values(), *cells]
    if not all(type(number) is int and number >= 0 for number in numbers):
        return False
    if not max(census.meeting, 1) <= census.solvable <= census.grids:
        return False
    return census.by_cell is None or (
        [len(row) for row in census.by_cell] == [census.cols] * census.rows
        and sum(steps.values()) == sum(cells) == census.meeting
        and all(mazes and step <= 4 * len(cells) for step, mazes in steps.items())
    )


SIZE = Setting("size", (5, 5), _parse_size, lambda size: f"{size[0]}x{size[1]}")
METHOD = one_of("method", METHODS, "auto")
# Not the Meet view's rule: a link from release 1.0 may set that, and still counts by the book.
READING = Setting("reading", BOOK, _READINGS.get, spell_reading)
CHARTS = flag("charts")
RESULT: Setting[Census | None] = Setting("result", None, _parse_result, _spell_result)
SENT: Setting[Census | None] = Setting("sent", None, _parse_result, _spell_result)
QUESTION = Setting("diagnose", None, _parse_question, _spell_question)
GROWING = one_of("growing", ("both", "rows", "cols"), "both")  # the sides that grow, in the table
UP_TO = Setting("upto", 7, whole_number)
