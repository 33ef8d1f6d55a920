"""The page's entry point, run by PyScript."""

import js

try:
    from app.browser.start import start

    start()
except Exception as error:
    js.dispatchEvent(js.CustomEvent.new("mazepy:failed", detail=repr(error)))
    raise
