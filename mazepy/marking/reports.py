"""Marks as JSON, CSV, JUnit XML and Gradescope's results; and the autograder for Gradescope."""

import csv
import io
import json
import re
import shlex
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import requires
from stat import S_IFREG
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mazepy.assignments import Assignment, mazes_of, total
from mazepy.assignments.file import to_toml
from mazepy.assignments.scoring import Mark
from mazepy.checking.check import Verdict
from mazepy.formats import dumps
from mazepy.formats.link import link
from mazepy.marking.process import PACKAGE
from mazepy.messages import msg, paragraph

MOST_SHOWN = 2500  # cells of a failing maze that are printed

_COLUMNS = ("file", "passed", "problem", "maze", "link", "convention", "input")
_OF_A_TRIP = ("moves", "turns", "score", "runs")
_FORMULA_OPENINGS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Marked(NamedTuple):
    """A submission's mark for each part, and the seconds that it took for each."""

    file: str
    marks: list[Mark]
    seconds: list[float]
    has_parts: bool  # or else it was a check with no assignment, which has one mark

    @property
    def deciding(self) -> Mark:
        """The first mark with a failing maze to show, or else the first of the worst marks."""
        order = ("failed", "slow", "unclear", "passed")
        return min(
            self.marks, key=lambda each: (not each.verdict.maze, order.index(each.verdict.status))
        )


@dataclass(frozen=True)
class CheckResult:
    """What a check found. As a condition, it is true only if the program passed."""

    file: str
    passed: bool | None  # None if it was not understood, or a part could not be marked
    problem: str | None
    maze: str | None  # a failing one, as text
    link: str | None  # to that maze in the page
    convention: str | None
    input: str | None  # that maze in the program's own form
    score: float
    max_score: float
    mazes: list[dict[str, Any]]
    parts: list[dict[str, Any]]

    def __bool__(self) -> bool:
        return bool(self.passed)


def result_of(marked: Marked, base: str = "") -> CheckResult:
    marks, verdict = marked.marks, marked.deciding.verdict
    problems: dict[str, list[str]] = {}
    for each in marks:
        if problem := _problem(each.verdict):
            problems.setdefault(problem, []).append(each.part.name)
    named = [f"{', '.join(names)}: {problem}" for problem, names in problems.items()]
    return CheckResult(
        marked.file,
        _passed(verdict),
        "\n".join(named if marked.has_parts else problems) or None,
        dumps(verdict.maze) if verdict.maze else None,
        link(verdict.maze, base) if verdict.maze else None,
        next((str(each.verdict.convention) for each in marks if each.verdict.convention), None),
        verdict.input or None,
        total([each.score for each in marks]),
        total([each.part.points for each in marks]),
        [
            {"name": name, "passed": is_right, **_figures(each, at)}
            for each in marks
            for at, ((name, _), is_right) in enumerate(
                zip(mazes_of(each.part), each.mazes, strict=False)
            )
        ],
        [
            {
                "name": each.part.name,
                "passed": _passed(each.verdict),
                "problem": _problem(each.verdict),
                "score": each.score,
                "max_score": each.part.points,
                "hidden": each.part.hidden,
            }
            for each in marks
            if marked.has_parts
        ],
    )


def as_csv(class_marks: Sequence[Marked], base: str) -> bytes:
    """The cell of a part that could not be marked is empty."""
    results = [result_of(each, base) for each in class_marks]
    columns = [*_COLUMNS, "score", "max_score"]
    parts = [part["name"] for result in results[:1] for part in result.parts]
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(
        map(_cell, columns + [f"{name} (part)" if name in columns else name for name in parts])
    )
    for result in results:
        scores = [None if part["passed"] is None else part["score"] for part in result.parts]
        writer.writerow(map(_cell, [*(getattr(result, name) for name in columns), *scores]))
    return table.getvalue().encode(errors="backslashreplace")


def as_junit(class_marks: Sequence[Marked], base: str) -> bytes:
    def add(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
        texts = {name: _for_xml(str(value)) for name, value in values.items()}
        return ElementTree.SubElement(parent, tag, texts)

    suites = ElementTree.Element("testsuites")
    for file, marks, seconds, _ in class_marks:
        outcomes = [_passed(each.verdict) for each in marks]
        counts = {"failures": outcomes.count(False), "errors": outcomes.count(None)}
        suite = add(suites, "testsuite", name=file, tests=len(marks), **counts)
        for mark, outcome, taken in zip(marks, outcomes, seconds, strict=True):
            case = add(suite, "testcase", name=mark.part.name, classname=file, time=f"{taken:.1f}")
            if not outcome:
                fault = add(
                    case, "error" if outcome is None else "failure", message=mark.verdict.summary
                )
                fault.text = _for_xml(_in_full(mark.verdict, base))
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, "utf-8", xml_declaration=True)) + b"\n"


def as_gradescope(class_marks: Sequence[Marked], base: str) -> bytes:
    """Report on one submission. Gradescope would take its words for HTML unless told."""
    [marked] = class_marks
    tests = [
        {
            "name": each.part.name,
            "name_format": "text",
            "score": each.score,
            "max_score": each.part.points,
            "status": "passed" if each.verdict.passed else "failed",
            "output": _in_full(each.verdict, base),
            "output_format": "text",
            "visibility": "hidden" if each.part.hidden else "visible",
        }
        for each in marked.marks
    ]
    report = {
        "output": result_of(marked).convention or "",
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(report, indent=2).encode() + b"\n"


REPORTS = {"csv": as_csv, "junit": as_junit, "gradescope": as_gradescope}


def _figures(mark: Mark, at: int) -> dict[str, object]:
    """Return a mouse's figures for one maze of a part."""
    if at >= len(mark.trips):
        return dict.fromkeys(_OF_A_TRIP) if mark.part.task.kind == "mouse" else {}
    return {name: getattr(mark.trips[at], name) for name in _OF_A_TRIP}


def _passed(verdict: Verdict) -> bool | None:
    return None if verdict.status == "unclear" else verdict.passed


def _problem(verdict: Verdict) -> str | None:
    return None if verdict.passed else str(paragraph(verdict.summary, verdict.advice))


def _in_full(verdict: Verdict, base: str) -> str:
    said = [paragraph(verdict.summary, verdict.advice)]
    if (maze := verdict.maze) and len(maze.cells) <= MOST_SHOWN:
        said += [dumps(maze), verdict.input, base and link(maze, base)]
    elif maze:
        said.append(msg("The maze has {rows} × {cols} cells.", rows=maze.rows, cols=maze.cols))
    return "\n\n".join(each.rstrip("\n") for each in said if each)


def _for_xml(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], text)


def _cell(value: str | float | bool | None) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    is_risky = value.lstrip().startswith(_FORMULA_OPENINGS) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_risky else value


# The autograder

# Gradescope's defaults are ten minutes and 768 MB. Some of each is left for the marker.
_SECONDS_IN_ALL, _MOST_SECONDS_A_PART, _MEGABYTES = 480, 60, 512

_OPENING = """#!/bin/sh
set -eu
root=${AUTOGRADER:-/autograder}  # set it to try the bundle in another folder
tools=$root-tools
"""
_SETUP = """
umask 022
# Ubuntu 22.04 comes with Python 3.10, but has a package of 3.11.
python=python3
$python -c 'import tomllib' 2>/dev/null || python=python3.11
if ! $python -c 'import ensurepip' 2>/dev/null || ! command -v c++ >/dev/null; then
    apt-get update
    # For Java or JavaScript, add default-jdk-headless or nodejs.
    DEBIAN_FRONTEND=noninteractive apt-get install -y $python-venv g++ libseccomp2
fi
$python -m venv "$tools"
"$tools/bin/python" -m pip install --quiet --requirement "$root/source/requirements.txt"
packages=$("$tools/bin/python" -c 'import site; print(site.getsitepackages()[0])')
cp -R "$root/source/mazepy" "$packages/"
"$tools/bin/python" -m compileall -q "$packages/mazepy"
"""
_RUN = """
# Where the container has no Landlock, the program runs as nobody, who cannot enter this folder.
chmod 700 "$root"
mkdir -p "$root/results"
rm -f "$root/results/results.json"
"$tools/bin/python" -I -m mazepy check "$root/submission" --task "$root/source/assignment.toml" \\
    --report gradescope --output "$root/results/results.json" \\
    --user nobody --timeout {seconds} --memory {megabytes} --base {base} || true
test -s "$root/results/results.json"
"""


def bundle(assignment: Assignment, base: str) -> bytes:
    """Return the zip file from which Gradescope builds an autograder. It has a copy of mazepy."""
    seconds = min(_SECONDS_IN_ALL // len(assignment.parts), _MOST_SECONDS_A_PART)
    run = _RUN.format(seconds=seconds, megabytes=_MEGABYTES, base=shlex.quote(base))
    scripts = {"setup.sh": _OPENING + _SETUP, "run_autograder": _OPENING + run}
    texts = {"assignment.toml": to_toml(assignment), "requirements.txt": _requirements()}
    files = {name: text.encode() for name, text in (scripts | texts).items()}
    for path in sorted(PACKAGE.rglob("*")):
        if path.is_file() and path.parent.name not in ("__pycache__", "locales"):
            files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count
            entry.external_attr = (S_IFREG | (0o755 if name in scripts else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return data.getvalue()


def _requirements() -> str:
    """mazepy may be run from its source, without being installed."""
    if (project := PACKAGE.parent / "pyproject.toml").is_file():
        needed = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
    else:
        needed = [each for each in requires("mazepy") or () if "extra ==" not in each]
    return "".join(f"{each}\n" for each in needed)
