from collections import deque

import pytest

from mazepy.generators import generate
from mazepy.search import count_routes, distances, grid, solve
from mazepy.search.algorithms import best_first, breadth_first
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
    monkeypatch.setattr(breadth_first, "WIDE", wide)
    monkeypatch.setattr(breadth_first, "BATCH", 5)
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
