"""List the files that the page imports as it starts, so that all the others can load later.

The build runs this inside Pyodide:

    list_imports.py APP.zip LIST.json
"""

import sys
from importlib import import_module
from types import ModuleType

OURS = "app.browser.start app.browser.views.solve app.views.solve"
# What PyScript imports, and what the standard library imports only once it is used.
ALSO = (
    "base64 encodings.ascii encodings.cp437 encodings.latin_1 html inspect io json linecache "
    "pyodide.code pyodide.ffi.wrappers traceback"
)


def main(app: str, target: str) -> None:
    sys.path.insert(0, app)
    pyscript = sys.modules["pyscript"] = ModuleType("pyscript")
    pyscript.PyWorker = None  # type: ignore[attr-defined]
    for name in (*ALSO.split(), *OURS.split()):
        import_module(name)
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    with open(target, "w") as file:  # noqa: PTH123 (pathlib would count as imported)
        sys.modules["json"].dump([name.partition(".zip/")[2] for name in files], file)


if __name__ == "__main__":
    main(*sys.argv[1:])
