from collections import deque

import pytest

from mazepy.generators import generate
from mazepy.search import (
    best_first,
    count_routes,
    distances,
    flood,
    grid,
    search_order,
    solve,
    unweighted,
    way_to,
)
from mazepy.search.replay import replay
from tests.search.oracles import every_kind, sample, steps_from


def textbook(maze):
    """Return the path and the number of cells expanded."""
    queue, paths, expanded = deque([maze.start]), {maze.start: (maze.start,)}, 0
    while queue:
        cell = queue.popleft()
        expanded += 1
        if cell == maze.goal:
            return paths[cell], expanded
        for neighbour in steps_from(maze, cell):
            if neighbour not in paths:
                paths[neighbour] = (*paths[cell], neighbour)
                queue.append(neighbour)
    return (), expanded


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("wide", [2, 8, 1000])
def test_every_mix_of_loop_and_numpy_is_the_textbook_search(monkeypatch, wide, diagonal):
    monkeypatch.setattr(grid, "NUMPY_FROM", 0)
    monkeypatch.setattr(unweighted, "WIDE", wide)
    monkeypatch.setattr(unweighted, "FIRST_BATCH", 5)
    for maze in sample(40, 20, diagonal=diagonal):
        route = solve(maze, "bfs")
        assert (route.path, route.explored) == textbook(maze)


def test_numpy_changes_nothing_in_a_large_maze(monkeypatch):
    maze = generate(190, 230, "random", seed=1)

    def everything():
        watched = replay(maze, "bfs")
        return (
            solve(maze),
            watched.route,
            watched.frame(watched.length // 2),
            distances(maze).tolist(),
        )

    fast = everything()
    assert fast[0].explored > 10_000
    monkeypatch.setattr(grid, "NUMPY_FROM", len(maze.cells) + 1)
    assert everything() == fast


@every_kind
@pytest.mark.parametrize("wide", [2, 10])
def test_numpy_changes_nothing_for_dijkstra(monkeypatch, wide, terrain, diagonal):
    def everything():
        mazes = sample(30, 25, terrain, diagonal)
        return [
            (solve(maze, "dijkstra"), distances(maze).tolist(), count_routes(maze))
            for maze in mazes
        ]

    plain = everything()
    monkeypatch.setattr(grid, "NUMPY_FROM", 0)
    monkeypatch.setattr(best_first, "WIDE", wide)
    assert everything() == plain


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_plain_flood_finds_the_same_way(diagonal):
    for maze in sample(40, 12, diagonal=diagonal):
        came_from = flood(maze.start, maze.neighbors)
        assert tuple(way_to(came_from, maze.goal)) == textbook(maze)[0]
        order = search_order(maze, "bfs")
        assert tuple(came_from)[: len(order)] == order
