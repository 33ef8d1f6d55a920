"""A worker's entry point, run by PyScript."""

import numpy  # noqa: F401  (loaded now, so that the first job finds the worker warm)
from polyscript import xworker

from app.browser.in_worker import serve

xworker.onmessage = serve  # PyScript looks for this handler among this file's globals
