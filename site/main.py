"""The page's entry point, run by PyScript."""

import gc
import sys
from pathlib import Path
from typing import Any

import js


def load_at_once(archive: str) -> None:
    from app.browser import files

    files.load_at_once(archive)


def main(downloads: Any) -> None:
    archive, catalogue = downloads
    gc.disable()  # start-up makes many objects, and no garbage worth looking for
    try:
        Path("/tmp/app.zip").write_bytes(archive.to_bytes())
        sys.path.insert(0, "/tmp/app.zip")
        from app import archives

        archives.attach(load_at_once)
        from app.browser.start import start

        start(catalogue)
    except Exception as error:
        js.dispatchEvent(js.CustomEvent.new("mazepy:failed", detail=repr(error)))
        raise
    finally:
        gc.enable()


waiting = js.mazepyBoot.firstFiles.then(main)
