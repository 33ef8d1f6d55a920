"""Bundles the code editor from its pinned packages."""

import shutil
from pathlib import Path

from builder.tools import SITE, cached, run

SOURCES = [
    SITE / "editor" / name for name in ("editor.js", "package.json", "package-lock.json", ".npmrc")
]


def bundle_editor() -> Path:
    """Return a folder with bundle.js, and the packages that it was made of."""
    return cached("editor", [*SOURCES, Path(__file__)], _bundle)


def _bundle(work: Path) -> None:
    for source in SOURCES:
        shutil.copy(source, work)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=work)
    options = "--bundle --minify --format=esm --outfile=bundle.js"
    run("npx", "--no-install", "esbuild", "editor.js", *options.split(), cwd=work)
