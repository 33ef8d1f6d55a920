"""Programs as students write them, and the mistakes that they make."""

from mazepy.checking.check import check, verdict
from mazepy.checking.conventions import Brief
from mazepy.checking.listings import listing
from mazepy.checking.program import Program
from mazepy.checking.tasks import Task

BY_HAND = """\
from collections import deque

def solve(maze):
    queue = deque([(maze.start, [maze.start])])
    seen = {maze.start}
    while queue:
        (row, col), path = queue.popleft()
        if (row, col) == maze.goal:
            return path
        for r, c in [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]:
            inside = 0 <= r < maze.rows and 0 <= c < maze.cols
            if inside and maze.cells[r * maze.cols + c] and (r, c) not in seen:
                seen.add((r, c))
                queue.append(((r, c), path + [(r, c)]))
    return None
"""

# It lays a trail by dead reckoning, and goes back along it from a cell with nothing new beside it.
EXPLORER = """\
SIDES = ["ahead", "right", "back", "left"]
at, facing, trail, seen = 0, 1, [], {0}

def walk(open_sides, memory):
    global at, facing
    ways = {at + facing * 1j ** SIDES.index(side): side for side in open_sides}
    fresh = [cell for cell in ways if cell not in seen]
    if fresh:
        trail.append(at)
    to = fresh[0] if fresh else trail.pop()
    seen.add(to)
    at, facing = to, to - at
    return ways[to]
"""


def checked(source, task=Task(), stated=(), **rules):  # noqa: B008
    task = task._replace(**rules)
    finding = check(Program(source, Brief(task, dict(stated))), task)
    return finding, verdict(finding, task)


def changed(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


def by_hand(old, new):
    return changed(BY_HAND, old, new)


def meets(old, new):
    return changed(listing("meets"), old, new)
