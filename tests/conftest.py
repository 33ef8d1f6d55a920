import shutil
import sys
import warnings
from importlib.util import find_spec

import pytest

from tests.helpers import unavailable


def pytest_ignore_collect(collection_path):
    """Leave out the browser tests where Playwright cannot even be imported, and say so."""
    if collection_path.name != "browser" or find_spec("playwright"):
        return None
    if sys.platform != "emscripten":
        warnings.warn("browser tests need the test extra: pip install -e '.[test]'", stacklevel=1)
    return True


@pytest.fixture(scope="session")
def runtime():
    """The folder with the pinned Pyodide, PyScript, NumPy and axe-core."""
    from builder.runtime import fetch_runtime

    if not shutil.which("npm"):
        unavailable("npm was not found, so the site's runtime cannot be fetched")
    return fetch_runtime()
