"""The stamped paths, against the outlines that a tiling gives room by room."""

from itertools import pairwise
from math import dist

import pytest

from mazepy import generate, meet, solve
from mazepy.drawing.geometry import through, wall_path
from mazepy.drawing.layers import Walkers
from mazepy.drawing.pane import Pane
from mazepy.drawing.paths import segments
from mazepy.meeting import footprints
from mazepy.rooms import TILINGS

pytestmark = pytest.mark.parametrize("name", TILINGS)


def tiled(name, **options):
    return generate(6, None if name == "round" else 9, seed=2, tiling=name, **options)


def lines_in(data):
    """The two ends of each piece that is drawn."""
    stops = [(kind, tuple(values[-2:])) for kind, values in segments(data)]
    return [(begin, end) for (_, begin), (kind, end) in pairwise(stops) if kind != "M"]


def are_alike(points, others):
    return all(dist(point, other) < 0.002 for point, other in zip(points, others, strict=True))


@pytest.mark.parametrize("mask", [None, "heart"])
def test_each_wall_is_drawn_once_but_for_the_gaps_at_the_ends(name, mask):
    maze = tiled(name, mask=mask)
    tiling, left_out = maze.tiling, list(maze.walls())
    for line in lines_in(wall_path(maze, Pane.whole(tiling, 20).window)):
        [wall] = [
            side
            for side in left_out
            if are_alike(line, side[:2]) or are_alike(line[::-1], side[:2])
        ]
        left_out.remove(wall)
    assert left_out
    assert set(left_out) <= {*tiling.outline(maze.start), *tiling.outline(maze.goal)}


def test_a_line_goes_from_centre_to_centre_through_the_middle_of_each_door(name):
    maze = tiled(name)
    tiling, path = maze.tiling, solve(maze).path
    doors = [tiling.outline(a)[tiling.around(a).index(b)].middle for a, b in pairwise(path)]
    ends = [end for _, end in lines_in(through(tiling, path))]
    assert are_alike(ends, [*doors, tiling.centre(maze.goal)])


def test_a_trail_reaches_just_the_rooms_that_its_walker_has_entered(name):
    maze = tiled(name)
    walk, tiling = meet(maze), maze.tiling
    step = walk.trail_a.steps
    shapes = Walkers.at(walk, step, footprints(walk).seek(step)).shapes(
        maze, Pane.whole(tiling, 20)
    )
    for path, trail in zip(shapes, (walk.trail_a, walk.trail_b), strict=False):
        ends = [end for _, end in lines_in(path.data)]
        reached = {
            room for room in tiling if any(dist(tiling.centre(room), end) < 0.002 for end in ends)
        }
        assert reached == set(trail[1:])
