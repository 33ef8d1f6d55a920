"""List the files that each stage of the page imports, so that each can be fetched when needed.

The build runs this inside Pyodide. Each stage is a list of modules, with spaces between:

    list_imports.py APP.zip LISTS.json STAGE...
"""

import json
import sys
from importlib import import_module


def imported_files() -> list[str]:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return [spec.origin.partition(".zip/")[2] for spec in specs if spec and spec.origin]


def main(app: str, target: str, *stages: str) -> None:
    sys.path.insert(0, app)
    lists = []
    for stage in stages:
        for name in stage.split():
            import_module(name)
        lists.append(imported_files())
    with open(target, "w") as file:  # noqa: PTH123 (pathlib would count as imported)
        json.dump(lists, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
