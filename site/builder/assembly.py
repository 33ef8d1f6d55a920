"""Puts the site together. All but the pages have a hash in their name, or in their folder's."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from builder.archives import NEEDS, STDLIB, pack
from builder.catalogues import catalogues, compiled
from builder.opening_mazes import opening_mazes
from builder.runtime import fetch_libraries, fetch_runtime
from builder.third_party import bundle_editor, licences, pyscript_files
from builder.tools import CACHE, ROOT, SITE, digest, files_under

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
HEAD_SCRIPTS = ("theme.js", "files.js", "language.js", "sandbox.js", "boot.js", "offline.js")
ON_DEMAND = "language-"  # a language is kept for offline use only once it has been used
FIRST_STYLES = ("theme.css", "elements.css", "page.css", "board.css")  # the others build on these


def build(out: Path) -> None:
    """Build the site at `out`, replacing an earlier build only once the new one is whole."""
    runtime = fetch_runtime()
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        staged = Path(scratch, "site")
        staged.mkdir()
        _assemble(runtime, Path(scratch), staged)
        shutil.rmtree(out, ignore_errors=True)
        shutil.move(staged, out)


def _assemble(runtime: Path, scratch: Path, out: Path) -> None:
    libraries = fetch_libraries(runtime)
    packed = {f"library-{name}.zip": folder / "library.zip" for name, folder in libraries.items()}
    archives = pack(runtime, packed | {"numpy.zip": runtime / "numpy.zip"}, scratch)
    stdlib = archives.pop(STDLIB)
    languages, editor = catalogues(), bundle_editor()
    # By the name that index.html and scripts/files.js know each by. A list becomes a folder.
    sources: dict[str, Path | list[Path]] = {
        "style.css": _joined(_styles(), scratch / "style.css"),
        "head.js": _joined([SITE / "scripts" / name for name in HEAD_SCRIPTS], scratch / "head.js"),
        **{name: SITE / "scripts" / name for name in ("theme.js", "first-screen.js")},
        **{name: SITE / name for name in ("icon.svg", "main.py", "worker.py")},
        "editor.js": editor / "bundle.js",
        "sandbox": files_under(SITE / "sandbox"),
        **archives,
        "pyodide": [*_pyodide(runtime, scratch), stdlib],
        "pyscript": pyscript_files(runtime, scratch),
        **{
            f"language-{each.tag}": compiled(words, scratch / each.tag)
            for each, words in languages.items()
        },
    }
    names = {name: _publish(name, source, out) for name, source in sorted(sources.items())}
    text = licences(runtime, [runtime, editor], [runtime, *libraries.values()])
    (out / "licences.txt").write_text(text, "utf-8")

    values = {re.sub(r"\W", "_", name): published for name, published in names.items()}
    values["manifest"] = json.dumps(names)
    values["needs"] = json.dumps(NEEDS)
    values["preloads"] = json.dumps(_preloads(out, names))
    values["opening_mazes"] = opening_mazes()
    values["languages"] = json.dumps([language._asdict() for language in languages])
    _write_manual(out / "manual", values)
    files = _paths(out, out)
    values["on_demand"] = json.dumps([name for name in files if name.startswith(ON_DEMAND)])
    values["files"] = json.dumps([name for name in files if not name.startswith(ON_DEMAND)])
    (out / "index.html").write_text(_page(), "utf-8")
    shutil.copy(SITE / "sw.js", out)
    values["build"] = digest(files_under(out))
    for page in (out / "index.html", out / "sw.js"):
        page.write_text(Template(page.read_text("utf-8")).substitute(values), "utf-8")
    (out / ".nojekyll").touch()


def _page() -> str:
    """Return index.html, with each `<!-- include NAME -->` replaced by html/NAME.html."""
    return re.sub(
        r"<!-- include ([\w/-]+) -->",
        lambda match: (SITE / "html" / f"{match[1]}.html").read_text("utf-8"),
        (SITE / "index.html").read_text("utf-8"),
    )


def _styles() -> list[Path]:
    first = [SITE / "styles" / name for name in FIRST_STYLES]
    return first + [path for path in files_under(SITE / "styles") if path not in first]


def _joined(sources: Iterable[Path], target: Path) -> Path:
    target.write_bytes(b"\n".join(path.read_bytes() for path in sources))
    return target


def _pyodide(runtime: Path, scratch: Path) -> list[Path]:
    """Return Pyodide's files, with a list of packages that names none, as none is shipped."""
    folder, lock = runtime / "pyodide", scratch / "pyodide-lock.json"
    lock.write_text(json.dumps(json.loads((folder / lock.name).read_bytes()) | {"packages": {}}))
    return [lock, *(folder / name for name in PYODIDE_FILES)]


def _publish(name: str, source: Path | list[Path], out: Path) -> str:
    if isinstance(source, Path):
        target = out / f"{Path(name).stem}-{digest([source])}{Path(name).suffix}"
        shutil.copy(source, target)
    else:  # these files refer to each other by name
        target = out / f"{name}-{digest(source)}"
        target.mkdir()
        for path in source:
            shutil.copy(path, target)
    return target.name


def _preloads(out: Path, names: dict[str, str]) -> list[str]:
    """Return what Python needs to start, but for what index.html and boot.js ask for."""
    paths = [*_paths(out, out / names["pyodide"], out / names["pyscript"]), names["main.py"]]
    return [path for path in paths if not path.endswith(("/core.js", ".wasm", ".zip"))]


def _paths(out: Path, *folders: Path) -> list[str]:
    return [path.relative_to(out).as_posix() for folder in folders for path in files_under(folder)]


# The manual

_LINK = re.compile(r'(href|src)="(?![a-z]+:)(?:docs/|\.\./)?([^"#]*)')
_HEADING = re.compile(r"<h([1-4])>(.*?)</h\1>")
_TAG = re.compile(r"<[^>]*>")


def _write_manual(out: Path, names: dict[str, str]) -> None:
    """Write the README and docs/ as HTML. `names` are the site's published files."""
    out.mkdir()
    markdown = MarkdownIt("commonmark").enable("table")
    frame = Template((SITE / "manual.html").read_text("utf-8"))
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*"))):
        if path.suffix != ".md":
            shutil.copy(path, out)
            continue
        text = path.read_text("utf-8")
        body = _HEADING.sub(_anchored, _LINK.sub(_relinked, markdown.render(text)))
        # What can scroll sideways must be within the keyboard's reach.
        body = re.sub(r"<(pre|table)>", r'<\1 tabindex="0">', body)
        title = escape(text.partition("\n")[0].lstrip("# "))
        page = frame.substitute(names, title=title, body=body)
        (out / _manual_name(path.name)).write_text(page, "utf-8")
    # No link leads to the index: `npx serve` shows it as "manual", where its own links fail.
    shutil.copy(out / "readme.html", out / "index.html")


def _manual_name(name: str) -> str:
    return "readme.html" if name == "README.md" else re.sub(r"\.md$", ".html", name)


def _relinked(match: re.Match[str]) -> str:
    return f'{match[1]}="{_manual_name(match[2])}'


def _anchored(match: re.Match[str]) -> str:
    """Give a heading the anchor that it has on GitHub."""
    words = re.sub(r"&\w+;|[^\w\- ]", "", _TAG.sub("", match[2]).lower())
    return f'<h{match[1]} id="{words.replace(" ", "-")}">{match[2]}</h{match[1]}>'
