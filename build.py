"""Build the static site into _site/, and with --serve, serve it. Needs Python 3.11+ and npm."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
sys.path[:0] = [str(ROOT), str(ROOT / "site")]  # `site` itself is a standard module's name

from builder.assembly import build  # noqa: E402
from builder.serving import serve  # noqa: E402
from builder.tools import BuildError  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="serve the site on loopback")
    parser.add_argument("--port", type=int, default=8000, help="for --serve; 0 picks a free one")
    arguments = parser.parse_args()
    out = ROOT / "_site"
    try:
        build(out)
        print(f"Built {out}", flush=True)
        if arguments.serve:
            serve(out, arguments.port)
    except BuildError as error:
        sys.exit(f"build.py: {error}")


if __name__ == "__main__":
    main()
