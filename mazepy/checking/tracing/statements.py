"""What the recorder can tell from the source alone."""

import ast
from typing import NamedTuple

_HEAP_FUNCTIONS = {"heappush", "heappop", "heapify"}


class Statement(NamedTuple):
    """`touches` names what it may change in place. `rebinds_globals` is true of `global` names."""

    first_line: int
    touches: frozenset[str] = frozenset()
    rebinds_globals: bool = False


def statements_by_line(tree: ast.Module) -> dict[int, Statement]:
    """Map each line to its statement. For a compound statement, that is the header alone."""
    nodes = list(ast.walk(tree))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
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
        last = max((getattr(part, "end_lineno", 0) for part in parts), default=node.lineno)
        for line in range(node.lineno, last + 1):
            earlier = found.get(line, Statement(node.lineno))
            found[line] = Statement(
                earlier.first_line,
                earlier.touches | names if mutates else earlier.touches,
                earlier.rebinds_globals or not shared.isdisjoint(names),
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


def _may_mutate(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) == "maze")
    return isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
