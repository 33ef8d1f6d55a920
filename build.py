"""Build the static site into _site/, and with --serve, serve it. Needs Python 3.11+ and npm."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
sys.path[:0] = [str(ROOT), str(ROOT / "site")]  # `site` itself is a standard module's name

from builder.runtime import fetch_tools  # noqa: E402
from builder.serving import serve  # noqa: E402
from builder.tools import BuildError  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="serve the site on loopback")
    parser.add_argument("--port", type=int, default=8000, help="for --serve; 0 picks a free one")
    parser.add_argument(
        "--translate", nargs="+", metavar="LANGUAGE", help="only begin or update these catalogues"
    )
    try:
        run(parser.parse_args())
    except BuildError as error:
        sys.exit(f"build.py: {error}")


def run(arguments: argparse.Namespace) -> None:
    sys.path.insert(0, str(fetch_tools()))
    from builder import assembly, catalogues

    if arguments.translate:
        for code in arguments.translate:
            print(f"{code}: {catalogues.update(code)} messages are left to translate")
        return
    out = ROOT / "_site"
    assembly.build(out)
    print(f"Built {out}", flush=True)
    if arguments.serve:
        serve(out, arguments.port)


if __name__ == "__main__":
    main()
