"""Public results hold plain values, which any library accepts."""

import dataclasses
import json
import pickle

import numpy as np
import pytest

import mazepy
from mazepy.messages import Message
from mazepy.search import grid, many, route_reason
from tests.helpers import drawn

OPEN, SHUT = drawn("S.. .5. ..G", diagonal=True), drawn("S#G")
ENDS = np.array([[0, 0], [2, 2]])
RESULTS = {
    "maze": lambda: mazepy.Maze.from_array(1 - np.eye(3), start=ENDS[0], goal=ENDS[1]),
    "route": lambda: mazepy.solve(OPEN, start=ENDS[1], goal=ENDS[0]),
    "no route": lambda: mazepy.solve(SHUT),
    "gave up": lambda: mazepy.solve(OPEN, "brute-force", budget=1),
    "own solver": lambda: mazepy.solve(OPEN, lambda maze: np.array(mazepy.solve(maze).path)),
    "many": lambda: mazepy.solve_many(OPEN, [ENDS]) + mazepy.solve_many(SHUT, [[(0, 0), (0, 2)]]),
    "order": lambda: mazepy.search_order(OPEN),
    "measures": lambda: (mazepy.measure(OPEN), mazepy.count_routes(OPEN)),
    "walk": lambda: mazepy.meet(OPEN),
    "census": lambda: [mazepy.count(2, 3, each, charts=True) for each in ("sweep", "frontier")],
    "examples": lambda: mazepy.examples(3, 3, seed=1),
    "reading": lambda: [mazepy.read(text) for text in ("S.G", "0 1 0\n1 1 0\n0 1 1")],
    "texts": lambda: (mazepy.dumps(OPEN), mazepy.link(OPEN), mazepy.solve(OPEN).drawing()),
}


def as_data(value):
    """Return what JSON can hold, and fail at any type that only looks like a built-in one."""
    if dataclasses.is_dataclass(value) and not isinstance(value, mazepy.Trail):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if type(value) is dict:
        return as_data(list(value.items()))
    if type(value) in (tuple, list, bytes, mazepy.Trail):
        return list(map(as_data, value))
    assert type(value) in (str, int, float, bool, type(None)), repr(value)
    return value


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_plain_before_and_after_pickling(name, monkeypatch):
    for module in grid, many:  # every path is then kept compact inside
        monkeypatch.setattr(module, "LONG", 1)
    result = RESULTS[name]()
    assert json.loads(json.dumps(as_data(result))) == as_data(pickle.loads(pickle.dumps(result)))


def test_the_page_can_translate_a_reason_that_came_from_a_worker():
    route = pickle.loads(pickle.dumps(mazepy.solve(SHUT)))
    assert (type(route.reason), type(route_reason(route))) == (str, Message)
