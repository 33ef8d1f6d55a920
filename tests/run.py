"""Make an environment in .venv, and run the tests in it. Arguments go to pytest."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main():
    builder = venv.EnvBuilder(with_pip=True)
    if not (ROOT / ".venv/pyvenv.cfg").exists():
        builder.create(ROOT / ".venv")
    python = builder.ensure_directories(ROOT / ".venv").env_exe
    install = "-m pip install --quiet --disable-pip-version-check --editable .[test,lint]"
    subprocess.run([python, *install.split()], cwd=ROOT, check=True)
    test = "-m pytest --numprocesses auto --maxprocesses 4 --dist worksteal"
    return subprocess.run([python, *test.split(), *sys.argv[1:]], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
