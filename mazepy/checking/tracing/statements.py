"""What the recorder can tell from the source alone."""

import ast
from itertools import combinations, pairwise
from typing import NamedTuple

Pair = tuple[str, str]

_HEAP_FUNCTIONS = {"heappush", "heappop", "heapify"}


class Statement(NamedTuple):
    """`touches` names what it may change in place. `rebinds_globals` is true of `global` names.

    `pairs` are the variables in it that the program uses side by side, as a row and a column are.
    """

    first_line: int
    touches: frozenset[str] = frozenset()
    rebinds_globals: bool = False
    pairs: tuple[Pair, ...] = ()
    pairs_read: tuple[Pair, ...] = ()  # those that it does not assign to


def statements_by_line(tree: ast.Module) -> dict[int, Statement]:
    """Map each line to its statement. For a compound statement, that is the header alone."""
    nodes = list(ast.walk(tree))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    pairs = _pairs(nodes)
    found: dict[int, Statement] = {}
    for node in nodes:
        if not isinstance(node, ast.stmt):
            continue
        parts = [
            part
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.expr | ast.withitem)
            for part in ast.walk(child)
        ]
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        mutates = isinstance(node, ast.AugAssign) or any(map(_may_mutate, parts))
        both = [pairs[two] for two in combinations(sorted(names), 2) if two in pairs]
        assigned = {
            part.id for part in parts if isinstance(part, ast.Name) and type(part.ctx) is ast.Store
        }
        last = max((getattr(part, "end_lineno", 0) for part in parts), default=node.lineno)
        for line in range(node.lineno, last + 1):
            earlier = found.get(line, Statement(node.lineno))
            found[line] = Statement(
                earlier.first_line,
                earlier.touches | names if mutates else earlier.touches,
                earlier.rebinds_globals or not shared.isdisjoint(names),
                (*earlier.pairs, *both),
                (*earlier.pairs_read, *filter(assigned.isdisjoint, both)),
            )
    return found


def heap_names(tree: ast.Module) -> set[str]:
    """Return the names of the lists that the program uses as heaps."""
    return {
        ast.unparse(node.args[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and node.args
        and ast.unparse(node.func).rpartition(".")[2] in _HEAP_FUNCTIONS
    }


def imported_names(tree: ast.Module) -> set[str]:
    return {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}


def _pairs(nodes: list[ast.AST]) -> dict[tuple[str, ...], Pair]:
    """Find the names in `(a, b)`, `f(a, b)` and `grid[a][b]`, keyed in alphabetical order."""
    rows = [node.elts for node in nodes if isinstance(node, ast.Tuple | ast.List)]
    rows += [node.args for node in nodes if isinstance(node, ast.Call)]
    rows += [
        [node.value.slice, node.slice]
        for node in nodes
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
    ]
    return {
        tuple(sorted((first.id, second.id))): (first.id, second.id)
        for row in reversed(rows)
        for first, second in pairwise(row)
        if isinstance(first, ast.Name) and isinstance(second, ast.Name)
    }


def _may_mutate(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) == "maze")
    return isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
