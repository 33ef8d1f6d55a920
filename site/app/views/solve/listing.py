"""Which line of a solver's textbook listing goes with a step of its search."""

# By listing: the line that takes a cell, and those that end the search with and without a route.
_ENDS = ("return route_to(cell, came_from)", "return None")
_FROM_HEAP = ("cell = heappop(heap)", *_ENDS)
LINES = {
    "bfs": ("cell = queue.popleft()", *_ENDS),
    "dfs": ("cell, parent = stack.pop()", *_ENDS),
    "dijkstra": _FROM_HEAP,
    "astar": _FROM_HEAP,
    "greedy": _FROM_HEAP,
    "brute-force": ("route.append(cell)", "return best", "return best"),
    "wall-follower": ("cell = beside(cell, heading)", "return route", "return None"),
}


def lit_line(name: str, source: str, step: int, length: int, *, has_route: bool) -> int:
    """Return the index of the line that the listing is on after `step` of `length` steps."""
    takes, succeeds, fails = LINES[name]
    if step >= length:
        wanted = succeeds if has_route else fails
    else:
        wanted = takes if step else "def solve("
    lines = enumerate(source.splitlines())
    return next(index for index, line in lines if line.strip().startswith(wanted))
