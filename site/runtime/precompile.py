"""Rewrite a zip with bytecode in place of source, which halves the page's start-up time.

Bytecode belongs to one Python version, so the build runs this inside Pyodide:

    precompile.py SOURCE.zip TARGET.zip [PATTERN_TO_LEAVE_OUT...]
"""

import ast
import importlib.util
import marshal
import sys
from fnmatch import fnmatchcase
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: never compare with a source file
OURS = ("app/", "mazepy/")


def drop_annotations(tree: ast.AST) -> None:
    """Each annotated function carries a second one that evaluates them, which we never call."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def bytecode(name: str, source: bytes) -> bytes:
    """Return a .pyc file, without docstrings."""
    tree = ast.parse(source, name)
    if name.startswith(OURS):
        drop_annotations(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def precompile(source_path: str, target_path: str, *left_out: str) -> None:
    with ZipFile(source_path) as source, ZipFile(target_path, "w") as target:
        for name in sorted(source.namelist()):
            if any(fnmatchcase(name, pattern) for pattern in left_out):
                continue
            data = source.read(name)
            if name.endswith(".py"):
                name, data = name + "c", bytecode(name, data)
            target.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    precompile(*sys.argv[1:])
