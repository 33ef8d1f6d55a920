"""Every hint against every planted mistake: each gets its own hint, and no other."""

import pytest

from mazepy.checking.hints import ADVICE
from mazepy.checking.tasks import Task, changes
from tests.checking.programs import changed, checked

pytestmark = [pytest.mark.heavy, pytest.mark.native]
TASK = Task(most_side=6)
RIGHT = """
def bfs(grid, start, goal):
    queue = deque([(start, 0)])
    seen = [[False] * len(grid[0]) for _ in grid]
    while queue:
        (row, col), steps = queue.popleft()
        if (row, col) == goal:
            return steps
        for r, c in [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col), ]:
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                if grid[r][c] == 0 and not seen[r][c]:
                    seen[r][c] = True
                    queue.append(((r, c), steps + 1))
    return -1
"""
DIAGONALS = "(row - 1, col - 1), (row - 1, col + 1), (row + 1, col - 1), (row + 1, col + 1)]"
MISTAKES = [
    ("popleft", "pop", "oldest", None),
    ("0 <= r < len(grid) and 0 <= c <", "r < len(grid) and c <", "guarded", None),
    ("0 <= c <", "c <", "guarded", None),
    (
        "r < len(grid) and 0 <= c < len(grid[0])",
        "r < len(grid[0]) and 0 <= c < len(grid)",
        None,
        {"square": True},
    ),
    ("0 <= r < len(grid) and 0 <= c < len(grid[0])", "True", None, {"border": True}),
    ("), ]", "), " + DIAGONALS, None, {"moves": "eight"}),
    ("(row - 1, col), (row, col - 1), ", "", None, {"moves": "right-down"}),
    ("(row - 1, col), ", "", "up", None),
    ("(row, col - 1), ", "", "left", None),
    ("(row, col + 1), ", "", "right", None),
    ("(row + 1, col), ", "", "down", None),
    ("0 <= r", "0 < r", "top", None),
    ("0 <= c", "0 < c", "first", None),
    ("r < len(grid)", "r < len(grid) - 1", "bottom", None),
    ("c < len(grid[0])", "c < len(grid[0]) - 1", "last", None),
    ("while queue", "while True", None, {"routes": "promised"}),
    ("[[False] * len(grid[0]) for _ in grid]", "SEEN", "remembers", None),
    ("steps + 1))", "steps + 1 + (r == c == 3)))", None, None),
]


@pytest.mark.parametrize(("old", "new", "hint", "other_rules"), MISTAKES)
def test_a_mistake_gets_its_own_hint_and_no_other(old, new, hint, other_rules):
    source = changed(RIGHT, old, new) + "SEEN = [[False] * 9 for _ in range(9)]"
    finding, said = checked(source, TASK, {"answer": "steps"})
    assert (said.status, finding.hint) == ("failed", hint)
    assert (finding.would_pass and changes(finding.would_pass, TASK)) == other_rules
    if other_rules:
        assert checked(source, finding.would_pass, {"answer": "steps"})[1].passed


def test_each_hint_has_a_mistake_here_or_with_our_own_forms():
    assert set(ADVICE) - {hint for _, _, hint, _ in MISTAKES} == {"pairs", "once", "circles"}
