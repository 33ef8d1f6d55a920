"""Packs the Python that the site ships into archives, in the order in which a visit needs them.

The build imports each stage of the page in Pyodide, and sees which files that takes.
app/archives.py imports from the result.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from builder.runtime import run_in_pyodide
from builder.tools import ROOT, SITE, files_under

# The catalogues ship compiled.
LEFT_OUT = ("mazepy/cli/", "mazepy/marking/", "mazepy/__main__.py", "mazepy/locales/")
STDLIB, APP, VIEWS, CODE, REST = "python_stdlib.zip", "app.zip", "views.zip", "code.zip", "rest.zip"
# The archives that must be there before each view can show, or before any module may be imported.
NEEDS = {
    "solve": [APP],
    **{view: [APP, VIEWS] for view in ("meet", "count", "play")},
    "code": [APP, VIEWS, CODE],
    "all": [APP, VIEWS, CODE, REST, "library-qrcodegen.zip"],  # the browser's Print cannot wait
}


def _modules_of(*views: str) -> str:
    return " ".join(f"app.views.{view} app.browser.views.{view}" for view in views)


# Each archive holds what these modules import, unless an earlier archive holds it.
_STAGES = {
    # What may be imported before app/archives.py is at work.
    STDLIB: "encodings.ascii encodings.cp437 encodings.latin_1 json linecache pathlib "
    "pyodide.code sitecustomize traceback zipfile",
    APP: f"app.browser.start {_modules_of('solve')}",
    VIEWS: _modules_of("meet", "count", "play"),
    CODE: f"app.workers.sandbox _ast_unparse {_modules_of('code')}",  # each Run calls ast.unparse
}


def pack(runtime: Path, libraries: dict[str, Path], scratch: Path) -> dict[str, Path]:
    """Return all archives by name. `libraries` are the archives that are made already."""
    ours = _our_files(runtime, scratch)
    _write(scratch / "ours.zip", ours.items(), ZIP_STORED)
    lists = scratch / "lists.json"
    run_in_pyodide(runtime, "list_imports.py", scratch / "ours.zip", lists, *_STAGES.values())
    imported = dict(zip(_STAGES, map(set, json.loads(lists.read_bytes())), strict=True))

    with ZipFile(runtime / "stdlib.zip") as archive:
        files = {name: archive.read(name) for name in _names(runtime / "stdlib.zip")} | ours
    homes = {}
    for name in files:
        module = _module_of(name, files)
        homes[name] = next((stage for stage in imported if module in imported[stage]), REST)
    for library, path in libraries.items():
        homes |= dict.fromkeys(_names(path), library)
    files["index.json"], homes["index.json"] = json.dumps(_index(homes)).encode(), APP

    for stage in (*_STAGES, REST):
        _write(scratch / stage, (file for file in files.items() if homes[file[0]] == stage))
    return {stage: scratch / stage for stage in (*_STAGES, REST)} | libraries


def _index(homes: dict[str, str]) -> dict[str, str]:
    """Return the archive of each module that Python would not find by itself."""
    modules = {
        name.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."): archive
        for name, archive in homes.items()
        if name.endswith(".pyc")
    }
    return {
        name: archive
        for name, archive in modules.items()
        if archive != modules.get(name.rpartition(".")[0], STDLIB)
    }


def _our_files(runtime: Path, scratch: Path) -> dict[str, bytes]:
    """Return our packages' files by name, with bytecode in place of source."""
    files = {
        name: path.read_bytes()
        for package in (ROOT / "mazepy", SITE / "app")
        for path in files_under(package)
        if not (name := path.relative_to(package.parent).as_posix()).startswith(LEFT_OUT)
    }
    files["sitecustomize.py"] = (SITE / "runtime/sitecustomize.py").read_bytes()
    sources = {name: files.pop(name) for name in [*files] if name.endswith(".py")}
    return files | _bytecode(sources, runtime, scratch)


def _bytecode(sources: dict[str, bytes], runtime: Path, scratch: Path) -> dict[str, bytes]:
    """Compiling in Pyodide is slow, so each result is cached, under the hash of its source."""
    folder = runtime / "bytecode"
    folder.mkdir(exist_ok=True)
    places = {name: folder / sha256(name.encode() + sources[name]).hexdigest() for name in sources}
    if changed := [name for name, place in places.items() if not place.exists()]:
        _write(scratch / "changed.zip", [(name, sources[name]) for name in changed])
        run_in_pyodide(runtime, "precompile.py", scratch / "changed.zip", scratch / "compiled.zip")
        with ZipFile(scratch / "compiled.zip") as archive:
            for name in changed:
                Path(archive.extract(f"{name}c", scratch)).replace(places[name])
    return {f"{name}c": place.read_bytes() for name, place in places.items()}


def _module_of(name: str, files: dict[str, bytes]) -> str:
    """Return the module that a file goes with: itself, or for data the package that holds it."""
    inits = (str(folder / "__init__.pyc") for folder in PurePosixPath(name).parents)
    return name if name.endswith(".pyc") else next((init for init in inits if init in files), name)


def _names(path: Path) -> list[str]:
    with ZipFile(path) as archive:
        return [name for name in archive.namelist() if not name.endswith("/")]


def _write(path: Path, files: Iterable[tuple[str, bytes]], method: int = ZIP_DEFLATED) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, method)
