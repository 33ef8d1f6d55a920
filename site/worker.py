"""A worker's entry point, run by PyScript."""

import sys
from importlib import import_module

from polyscript import xworker

sys.path.insert(0, "/tmp/app.zip")
import_module("app.archives").attach()

# PyScript looks for this handler among this file's globals.
serve = xworker.onmessage = import_module("app.browser.in_worker").serve
