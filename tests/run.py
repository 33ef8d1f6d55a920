"""Make an environment in .venv if need be, and run the tests in it. Arguments go to pytest.

With --quick, the browser tests and those marked `heavy` are left out.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
INSTALLED = HOME / "installed-pyproject.toml"  # a copy, as it was at the last installation


def ready_python():
    """Return the environment's Python. Install only what is missing or out of date."""
    builder, wanted = venv.EnvBuilder(with_pip=True), (ROOT / "pyproject.toml").read_bytes()
    if HOME.is_symlink():  # it is another checkout's, and installing would make it run this one
        return builder.ensure_directories(HOME.resolve()).env_exe
    if not (HOME / "pyvenv.cfg").exists():
        INSTALLED.unlink(missing_ok=True)
        builder.create(HOME)
    python = builder.ensure_directories(HOME).env_exe
    if not INSTALLED.exists() or INSTALLED.read_bytes() != wanted:
        install = "-m pip install --quiet --disable-pip-version-check --editable .[test,lint]"
        subprocess.run([python, *install.split()], cwd=ROOT, check=True)
        INSTALLED.write_bytes(wanted)
    return python


def main():
    test = "-m pytest --numprocesses auto --maxprocesses 4 --dist worksteal"
    command = [ready_python(), *test.split(), *sys.argv[1:]]
    return subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode


if __name__ == "__main__":
    sys.exit(main())
