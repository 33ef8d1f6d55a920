"""The page's entry point, run by PyScript."""

import gc
import sys

import js

sys.path.insert(0, "app.zip")  # importing from the archive is quicker than unpacking it


def main(catalogue: object) -> None:
    gc.disable()  # start-up makes many objects, and no garbage worth looking for
    try:
        from app.browser.start import start

        start(catalogue)
    except Exception as error:
        js.dispatchEvent(js.CustomEvent.new("mazepy:failed", detail=repr(error)))
        raise
    finally:
        gc.enable()


waiting = js.mazepyLanguage.messages.then(main)
