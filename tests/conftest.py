import shutil
import sys
import warnings
from importlib.util import find_spec

import pytest

from tests.helpers import unavailable


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the browser and heavy tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "heavy: takes over a second or so; --quick leaves it out")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_heavy(item)])
        items[:] = [item for item in items if not is_heavy(item)]


def is_heavy(item):
    return item.get_closest_marker("heavy") or "runtime" in getattr(item, "fixturenames", ())


def pytest_ignore_collect(collection_path, config):
    """Leave out the browser tests if asked, or if Playwright cannot even be imported."""
    if collection_path.name == "browser" and config.getoption("quick"):
        return True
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
