import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import dist, pi

import pytest

from mazepy import MazeError
from mazepy.rooms import TILINGS, RoomMaze, tiling_of
from mazepy.rooms.tiling import MOST_SIDES, adjacency

SIZES = [(1, 1), (2, 1), (1, 4), (5, 2), (7, 8)]
ALL = [
    tiling_of(name, rows, None if name == "round" else cols)
    for name in TILINGS
    for rows, cols in SIZES
]


def shut(tiling):
    """Return a maze that has all of a tiling's rooms, and no open door."""
    size = tiling.rows * tiling.cols
    cells = bytes(divmod(at, tiling.cols) in tiling for at in range(size))
    return RoomMaze(tiling, cells, bytes(size), *tiling.ends)


def steps_to_all(neighbors, origin):
    steps, queue = {origin: 0}, [origin]
    for room in queue:
        for other in neighbors(room):
            if other not in steps:
                steps[other] = steps[room] + 1
                queue.append(other)
    return steps


def area(outline):
    """Positive for a clockwise outline, since y runs down."""
    lines = (line for side in outline for line in pairwise(side.points()))
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in lines) / 2


def rounded(points):
    return tuple((round(x, 6), round(y, 6)) for x, y in points)


@pytest.mark.parametrize("tiling", ALL, ids=repr)
def test_rooms_adjoin_exactly_where_their_outlines_share_a_side(tiling):
    owners = {rounded(side.points()): room for room in tiling for side in tiling.outline(room)}
    width, height = tiling.extent
    for room in tiling:
        outline = tiling.outline(room)
        assert len(outline) <= MOST_SIDES
        assert 0.8 < area(outline) < 3.2
        assert [side.end for side in outline] == [side.begin for side in outline[1:] + outline[:1]]
        for side, other in zip(outline, tiling.around(room), strict=True):
            assert owners.get(rounded(side.points()[::-1])) == (other if other in tiling else None)
            assert all(0 <= x <= width + 1e-6 and 0 <= y <= height + 1e-6 for x, y in side.points())
            assert 0.4 < dist(side.begin, tiling.centre(room)) < 1.1


@pytest.mark.parametrize("tiling", ALL, ids=repr)
def test_the_tables_and_the_distance_agree_with_around(tiling):
    kinds, ways = adjacency(tiling)

    def beside(room):
        return [other for other in tiling.around(room) if other in tiling]

    for room in tiling:
        at, around = tiling.place(room), tiling.around(room)
        assert [divmod(at + way.stride, tiling.cols) for way in ways[kinds[at]]] == beside(room)
        assert all(
            tiling.around(around[side])[back] == room for _, side, back, _ in ways[kinds[at]]
        )
        steps = steps_to_all(beside, room)
        assert steps.keys() == set(tiling)
        guesses = {other: tiling.distance(other, room) for other in tiling}
        assert guesses == steps or tiling.name == "round"
        assert all(guesses[other] <= steps[other] for other in tiling)


@pytest.mark.parametrize("tiling", ALL, ids=repr)
def test_a_window_holds_each_room_that_reaches_into_it_once(tiling):
    rng, (width, height) = random.Random(1), tiling.extent
    points = {
        room: [tiling.centre(room), *(at for side in tiling.outline(room) for at in side.points())]
        for room in tiling
    }
    for _ in range(20):
        left, right = sorted(rng.uniform(-1, width + 1) for _ in "ab")
        top, bottom = sorted(rng.uniform(-1, height + 1) for _ in "ab")
        runs = tiling.runs(tiling.window(left, top, right, bottom))
        found = [divmod(at, tiling.cols) for run in runs for at in run]
        reaching = {
            room
            for room in tiling
            if any(left < x < right and top < y < bottom for x, y in points[room])
        }
        assert reaching <= set(found) <= set(tiling)
        assert 0 < len(found) == len(set(found))


@pytest.mark.parametrize("tiling", ALL, ids=repr)
def test_a_point_just_inside_a_side_is_in_its_room(tiling):
    for room in tiling:
        x, y = tiling.centre(room)
        for side_x, side_y in (side.middle for side in tiling.outline(room)):
            assert tiling.nearest((0.9 * side_x + 0.1 * x, 0.9 * side_y + 0.1 * y)) == room


def test_rings_fill_a_disc():
    tiling = tiling_of("round", 7)
    assert list(Counter(ring for ring, _ in tiling).values()) == [1, 6, 12, 24, 24, 24, 48]
    assert sum(area(tiling.outline(room)) for room in tiling) == pytest.approx(49 * pi, rel=1e-3)


def test_a_maze_of_rooms_is_a_value():
    maze = shut(tiling_of("hex", 2, 2))
    opened = maze.with_doors([((1, 0), (0, 0)), ((1, 0), (0, 1)), ((1, 0), (1, 1))])
    assert opened.neighbors((1, 0)) == [(0, 1), (1, 1), (0, 0)]
    assert opened.neighbors((0, 0)) == [(1, 0)]
    assert opened.neighbors((2, 0)) == maze.neighbors((1, 0)) == []
    assert (len(list(maze.walls())), len(list(opened.walls()))) == (19, 16)
    again = opened.with_doors([((1, 0), room) for room in opened.neighbors((1, 0))], False)
    assert {maze, again, pickle.loads(pickle.dumps(maze))} == {maze} != {opened}
    assert maze != shut(tiling_of("square", 2, 2))
    with pytest.raises(AttributeError):
        maze.start = 0, 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda maze: tiling_of("kite", 2, 2), "no tiling 'kite'; choose from square, hex"),
        (lambda maze: tiling_of("hex", 2), "both its rows and its columns"),
        (lambda maze: tiling_of("hex", 2000, 2000), "too large"),
        (lambda maze: tiling_of("round", 3, 5), "one number"),
        (lambda maze: tiling_of("round", 1000), "rings at most"),
        (lambda maze: tiling_of("triangle", 3, 1), "falls apart"),
        (lambda maze: replace(maze, goal=(0, 1)), r"no room \(0, 1\)"),
        (lambda maze: replace(maze, cells=b"\1" * 12), r"no room \(0, 1\)"),
        (lambda maze: replace(maze, doors=b"\1" + bytes(11)), "not open from the other side"),
        (lambda maze: replace(maze, doors=b""), "12 bytes"),
        (lambda maze: replace(maze, doors=12), "as bytes"),
        (lambda maze: maze.with_doors([((1, 0), (1, 2))]), "do not adjoin"),
    ],
)
def test_what_cannot_be_is_refused(make, message):
    with pytest.raises(MazeError, match=message):
        make(shut(tiling_of("round", 2)))
