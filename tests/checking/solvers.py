"""Right solvers in many styles, and the mistakes that can be planted in them.

A solver is put together from a way to list neighbors, a search and a form of answer. It reads the
globals `maze`, `grid` (costs, with 0 for a wall), `rows`, `cols`, `start` and `goal`.
"""

PRELUDE = """
from collections import deque
from heapq import heappop, heappush
from math import hypot, sqrt
from mazepy.meeting import READINGS, meet
"""

ON_A_GRID = """
def around(cell):
    r, c = cell
    for dr, dc in STEPS:
        nr, nc = r + dr, c + dc
        if 0 <= nr < rows and 0 <= nc < cols and grid[nr][nc] != 0:
            if dr == 0 or dc == 0 or CUTS_CORNERS:
                yield (nr, nc), grid[nr][nc]
            elif maze.diagonal and (grid[r][nc] and grid[nr][c]):
                yield (nr, nc), grid[nr][nc] * sqrt(2)
"""
ON_A_MAZE = """
def around(cell):
    for near in maze.neighbors(cell):
        slanted = near[0] != cell[0] and near[1] != cell[1]
        yield near, maze.cost(near) * (sqrt(2) if slanted else 1)
"""

ESTIMATE = """
def estimate(cell, aim):
    down, across = abs(cell[0] - aim[0]), abs(cell[1] - aim[1])
    return HEURISTIC
"""
OCTILE = "abs(down - across) + sqrt(2) * min(down, across)"
HEURISTICS = {
    "four": ["down + across"] * 4 + ["hypot(down, across)", "max(down, across)"],
    "eight": ["max(down, across)"],
    "diagonal": [OCTILE, OCTILE, "hypot(down, across)", "max(down, across)"],
}
TIES = ["0", "count", "-count", "h", "(h, count)", "(h, -count)", "new", "near[::-1]"]

SOLVE = """
def solve():
    global INFINITY
    INFINITY = float("inf")
    if not grid[start[0]][start[1]] or not grid[goal[0]][goal[1]]:
        return answer(None, None)
    return search()
"""
ANSWERS = {
    "route": """
def answer(parent, length):
    if parent is None:
        return None
    route = [goal]
    while route[-1] != start:
        route.append(parent[route[-1]])
    return route[::-1]
""",
    "length": """
def answer(parent, length):
    return -1 if parent is None else length
""",
    "boolean": """
def answer(parent, length):
    return parent is not None
""",
}

# A search's name says what it can do: "breadth" needs steps of equal cost, "depth" finds any
# route, and the others find a cheapest one.
SEARCHES = {
    "breadth-first": """
def search():
    queue, parent, cost = deque([start]), {}, {start: 0}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return answer(parent, cost[goal])
        for near, step in around(cell):
            if near not in cost:
                parent[near], cost[near] = cell, cost[cell] + 1
                queue.append(near)
    return answer(None, None)
""",
    "breadth-first from both ends": """
def search():
    waves, costs, parents = [[start], [goal]], [{start: 0}, {goal: 0}], [{}, {}]
    side, middle = 0, start if start == goal else None
    while middle is None and waves[side]:
        wave, waves[side] = waves[side], []
        for cell in wave:
            for near, step in around(cell):
                if near not in costs[side]:
                    costs[side][near], parents[side][near] = costs[side][cell] + 1, cell
                    waves[side].append(near)
                    if near in costs[1 - side]:
                        middle = near
        side = 1 - side
    if middle is None:
        return answer(None, None)
    cell = middle
    while cell != goal:
        parents[0][parents[1][cell]], cell = cell, parents[1][cell]
    return answer(parents[0], costs[0][middle] + costs[1][middle])
""",
    "depth-first": """
def search():
    stack, parent = [start], {start: start}
    while stack:
        cell = stack.pop()
        if cell == goal:
            return answer(parent, None)
        for near, step in around(cell):
            if near not in parent:
                parent[near] = cell
                stack.append(near)
    return answer(None, None)
""",
    "Dijkstra": """
def search():
    heap, parent, cost = [(0, start)], {}, {start: 0}
    while heap:
        so_far, cell = heappop(heap)
        if cell == goal:
            return answer(parent, cost[goal])
        for near, step in around(cell):
            new = so_far + step
            if new < cost.get(near, INFINITY):
                parent[near] = cell
                cost[near] = new
                heappush(heap, (new, near))
    return answer(None, None)
""",
    "A*": """
def search():
    heap, parent, cost, done, count = [(0, 0, start)], {}, {start: 0}, set(), 0
    while heap:
        cell = heappop(heap)[-1]
        if cell == goal:
            return answer(parent, cost[goal])
        if cell in done:
            continue
        done.add(cell)
        for near, step in around(cell):
            new, h, is_new = cost[cell] + step, estimate(near, goal), near not in cost
            if near not in done and new < cost.get(near, INFINITY):
                parent[near] = cell
                cost[near] = new
                count += 1
                heappush(heap, (new + h, TIE, near))
    return answer(None, None)
""",
}

# No maze was chosen or changed to catch a mutant of these.
HELD_OUT_SEARCHES = {
    "breadth-first with a table": """
def search():
    table = [[INFINITY] * cols for _ in range(rows)]
    table[start[0]][start[1]] = 0
    queue, parent = deque([start]), {}
    while queue:
        r, c = queue.popleft()
        for near, step in around((r, c)):
            new = table[r][c] + 1
            if new < table[near[0]][near[1]]:
                table[near[0]][near[1]], parent[near] = new, (r, c)
                queue.append(near)
    length = table[goal[0]][goal[1]]
    return answer(parent if length < INFINITY else None, length)
""",
    "breadth-first with numbered cells": """
def number(cell):
    return cell[0] * cols + cell[1]
def search():
    queue, parent, seen, length = deque([start]), {}, {number(start)}, 0
    while queue:
        for _ in range(len(queue)):
            cell = queue.popleft()
            if cell[0] == goal[0] and cell[1] == goal[1]:
                return answer(parent, length)
            for near, step in around(cell):
                if number(near) not in seen:
                    seen.add(number(near))
                    parent[near] = cell
                    queue.append(near)
        length += 1
    return answer(None, None)
""",
    "depth-first that backs up": """
def search():
    trail, parent = [start], {start: start}
    while trail and trail[-1] != goal:
        fresh = [near for near, step in around(trail[-1]) if near not in parent]
        if fresh:
            parent[fresh[0]] = trail[-1]
            trail.append(fresh[0])
        else:
            trail.pop()
    return answer(parent if trail else None, None)
""",
    "Bellman and Ford": """
def search():
    queue, waiting, parent, cost = deque([start]), {start}, {}, {start: 0}
    while queue:
        cell = queue.popleft()
        waiting.discard(cell)
        for near, step in around(cell):
            new = cost[cell] + step
            if new < cost.get(near, INFINITY):
                parent[near] = cell
                cost[near] = new
                if near not in waiting:
                    waiting.add(near)
                    queue.append(near)
    return answer(parent if goal in cost else None, cost.get(goal))
""",
    "A* with nodes": """
class Node:
    def __init__(self, cell, f):
        self.cell, self.f = cell, f
    def __lt__(self, other):
        return self.f < other.f
def search():
    heap, nodes, parent, cost, done = [Node(start, 0)], {}, {}, {start: 0}, set()
    while heap:
        cell = heappop(heap).cell
        done.add(cell)
        if cell == goal:
            return answer(parent, cost[goal])
        for near, step in around(cell):
            new, h, is_new = cost[cell] + step, estimate(near, goal), near not in cost
            if near not in done and new < cost.get(near, INFINITY):
                parent[near] = cell
                cost[near] = new
                heappush(heap, nodes.setdefault(near, Node(near, new + h)) if is_new else
                    Node(near, new + h))
    return answer(None, None)
""",
    "A* from the goal or the start, with a dict": """
def search():
    first, last = (goal, start) if BACKWARDS else (start, goal)
    fringe, parent, cost, done, count = {first: 0}, {}, {first: 0}, set(), 0
    while fringe:
        cell = min(fringe, key=fringe.get)
        del fringe[cell]
        done.add(cell)
        if cell == last:
            onward = {}
            while BACKWARDS and cell != first:
                onward[parent[cell]], cell = cell, parent[cell]
            return answer(onward if BACKWARDS else parent, cost[last])
        for near, step in around(cell):
            new, h, is_new = cost[cell] + step, estimate(near, last), near not in cost
            if near not in done and new < cost.get(near, INFINITY):
                parent[near] = cell
                cost[near] = new
                count += 1
                fringe[near] = (new + h, TIE)
    return answer(None, None)
""",
}

MEETS = """
def step(cell, heading):
    for turn in (1, 0, -1, 2):
        way = (heading + turn) % 4
        r, c = cell[0] + (-1, 0, 1, 0)[way], cell[1] + (0, 1, 0, -1)[way]
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] != 0:
            return (r, c), way
    return cell, heading
def solve():
    if not grid[start[0]][start[1]] or not grid[goal[0]][goal[1]]:
        return False
    a, a_way, b, b_way = start, 2, goal, 0
    for tick in range(4 * rows * cols):
        (a, a_way), (b, b_way) = step(a, a_way), step(b, b_way)
        if a == b:
            return True
        if a == goal or b == start:
            return False
    return False
"""
HELD_OUT_MEETS = """
def trail(r, c, dr, dc, aim):
    cells, seen = [(r, c)], set()
    while (r, c) != aim and (r, c, dr, dc) not in seen and len(cells) <= 4 * rows * cols:
        seen.add((r, c, dr, dc))
        for dr, dc in ((dc, -dr), (dr, dc), (-dc, dr), (-dr, -dc)):
            if 0 <= r + dr < rows and 0 <= c + dc < cols and grid[r + dr][c + dc]:
                r, c = r + dr, c + dc
                break
        cells.append((r, c))
    return cells
def solve():
    if not grid[start[0]][start[1]] or not grid[goal[0]][goal[1]]:
        return False
    a, b = trail(0, 0, 1, 0, goal), trail(rows - 1, cols - 1, -1, 0, start)
    return any(here == there for here, there in zip(a, b))
"""

_LOWERS = "new < cost.get(near, INFINITY)"
_LINE = "\n" + " " * 16

# Text to find, and texts to put in its place. Not every result is wrong for every task.
MISTAKES = {
    "0 <= nr < rows": ["nr < rows", "0 <= nr < cols", "0 <= nr < min(rows, 40)", "r <= nr < rows"],
    "0 <= nc < cols": ["nc < cols", "0 <= nc < rows", "0 <= nc < min(cols, 256)", "c <= nc < cols"],
    "in STEPS": ["in STEPS[1:]", "in [s for s in STEPS if s != (-1, -1)]"],
    "grid[r][nc] and grid[nr][c]": ["grid[r][nc] or grid[nr][c]", "True"],
    "* sqrt(2)\n": ["* 1.5\n", "* 1.4\n", "* 1.41\n", "* 2\n", "+ sqrt(2) - 1\n"],
    "(sqrt(2) if": ["(1.5 if", "(1.4 if", "(1.414 if", "(1.42 if", "(1 if"],
    "(nr, nc), grid[nr][nc]": ["(nr, nc), grid[r][c]", "(nr, nc), min(grid[nr][nc], 5)"],
    "not grid[start[0]][start[1]] or ": [""],
    " or not grid[goal[0]][goal[1]]": [""],
    'float("inf")': ["99", "255", "999", "9999", "32767", "rows * cols", "rows * cols // 2"],
    "deque([start])": [f"deque([start], {most})" for most in (16, 32, 64, 100, 200)],
    "queue.append(near)": ["len(queue) < 50 and queue.append(near)", "queue.appendleft(near)"],
    "queue.popleft()": ["queue.pop()"],
    "if near not in cost:": ["if near not in cost or near in queue:"],
    "for cell in wave:": ["waves[side] = wave[1:]\n        for cell in wave[:1]:"],
    "while heap:": [f"while heap and len(cost) < {most}:" for most in (100, 1000, 2500, 10_000)],
    "cell[0] * cols + cell[1]": [
        "cell[0] * rows + cell[1]",
        "cell[0] * 100 + cell[1]",
        "str(cell[0]) + str(cell[1])",
        "(cell[0] * cols + cell[1]) % 65536",
    ],
    "if parent is None else length": [
        "if parent is None else length % 256",
        "if not length else length",
    ],
    "    route = [goal]\n": [
        "    back = lambda cell: cell == start or back(parent[cell])\n"
        "    route = back(goal) and [goal]\n"
    ],
    "waiting.discard(cell)": ["pass"],
    _LOWERS: ["near not in cost", "near not in cost", "near != start and near not in parent"],
    f"near not in done and {_LOWERS}": ["near not in done and cost.get(near) != new"],
    "heappush(heap, (new": ["near in done or is_new and heappush(heap, (new"] * 3,
    "if is_new else\n                    Node(near, new + h))": [
        ") if is_new else None",
        ") if is_new else setattr(nodes[near], 'f', new + h)",
    ] * 2,
    "fringe[near] = (new + h, TIE)": ["fringe.setdefault(near, (new + h, TIE))"] * 3,
    f"parent[near] = cell{_LINE}cost[near] = new": [
        f"parent.setdefault(near, cell){_LINE}cost[near] = new",
        f"parent[near] = cell{_LINE}cost.setdefault(near, new)",
        f"parent[near] = cell{_LINE}cost[near] = new{_LINE}"
        f"if near == goal:{_LINE}    return answer(parent, new)",
    ],
    "return HEURISTIC": [
        *(f"return {weight} * (HEURISTIC)" for weight in (1.01, 1.1, 1.5, 2)),
        "return down**2 + across**2",
        "return down + across",
        "return hypot(down, across)",
        "return 2 * max(down, across)",
        "return down * across",
    ],
    "cell[1] - aim[1]": ["cell[1] - aim[0]", "cell[0] - aim[1]"],
    "abs(cell[0] - aim[0])": ["aim[0] - cell[0]", "abs(cell[0] - rows + 1)"],
    "estimate(near, ": ["estimate(cell, "],
    "new + h": ["h", "step + h", "int(new + h)"],
    "4 * rows * cols": [
        *("rows * cols", "rows * cols // 2", "rows + cols", "2 * (rows + cols)"),
        *("4 * (rows + cols)", "rows * rows", "20", "100", "1000", "10_000", "32_767"),
    ],
    "            return False\n    return False": [
        "            return False\n        if tick > 200:\n"
        "            return True\n    return False"
    ],
    "a, a_way, b, b_way = ": [
        f"return meet(maze, rule=READINGS[{at}]).outcome == 'meet'\n    _ = " for at in range(1, 64)
    ],
}  # fmt: skip
