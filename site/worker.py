"""A worker's entry point, run by PyScript."""

import sys
from importlib import import_module

from polyscript import xworker

sys.path.insert(0, "app.zip")
import_module("app.browser.rest").attach()
import_module("mazepy").count(4, 4)  # which imports NumPy, so the first job finds the worker warm

# PyScript looks for this handler among this file's globals.
serve = xworker.onmessage = import_module("app.browser.workers.in_worker").serve
