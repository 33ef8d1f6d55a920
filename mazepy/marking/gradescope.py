"""The zip file from which Gradescope builds an autograder. It brings its own copy of mazepy."""

import io
import shlex
import tomllib
from importlib.metadata import requires
from stat import S_IFREG
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mazepy.assignments.file import to_toml
from mazepy.assignments.parts import Assignment
from mazepy.marking.process import PACKAGE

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
