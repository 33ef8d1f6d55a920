"""Run pytest inside Pyodide: in_pyodide.py PACKAGES.zip... -- PYTEST_ARGUMENT..."""

import site
import sys
from zipfile import ZipFile

if __name__ == "__main__":
    split = sys.argv.index("--")
    for name in sys.argv[1:split]:
        with ZipFile(name) as archive:
            archive.extractall(site.getsitepackages()[0])
    sys.dont_write_bytecode = True

    import pytest

    options = ["-m", "not native and not slow", "--capture=sys", "-p", "no:cacheprovider", "-q"]
    sys.exit(pytest.main([*options, "-p", "no:faulthandler", *sys.argv[split + 1 :]]))
