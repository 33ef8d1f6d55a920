"""Print the current figures: python -m tests.benchmarks [NAME...]"""

import sys
from importlib import import_module

from tests.helpers import ROOT

NAMES = (
    "counting",
    "counting_shared",
    "search",
    "generators",
    "formats",
    "page",
    "visit",
    "checking",
    "trials",
)

if __name__ == "__main__":
    sys.path.insert(0, str(ROOT / "site"))
    chosen, sys.argv[1:] = sys.argv[1:] or NAMES, []
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"no benchmark is named {', '.join(unknown)}; there are {', '.join(NAMES)}")
    for name in chosen:
        print(f"\n## {name.replace('_', ' ').capitalize()}\n", flush=True)
        import_module(f"tests.benchmarks.{name}").main()
