"""The site's own files that are fetched late, by the names that the build gave them."""

import asyncio
import json
from functools import cache
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException

from app.browser import dom, rest
from app.workers.jobs import WorkerError
from mazepy.messages import msg

STALLED_SECONDS = 20

_loading_rest = asyncio.Lock()


@cache
def _manifest() -> dict[str, str]:
    return dict(json.loads(dom.by_id("files").textContent))


def has(name: str) -> bool:
    return name in _manifest()


def url_of(name: str) -> str:
    """Return the address of a file, such as "numpy.zip" or "pyodide/pyodide.mjs"."""
    first, slash, inside = name.partition("/")
    return str(js.URL.new(_manifest()[first] + slash + inside, js.location.href).href)


async def fetch(name: str) -> Any:
    """Return a file as a Blob. A download may be slow, but one that stalls is given up."""
    controller, parts = js.AbortController.new(), js.Array.new()
    try:
        async with asyncio.timeout(STALLED_SECONDS) as limit:
            response = await js.fetch(url_of(name), signal=controller.signal)
            if not response.ok:
                raise WorkerError(msg("{file} is missing from the site", file=name))
            reader = response.body.getReader()
            while not (part := await reader.read()).done:
                parts.push(part.value)
                limit.reschedule(asyncio.get_running_loop().time() + STALLED_SECONDS)
    except TimeoutError:
        controller.abort()
        problem = msg("the download of {file} stalled; check your connection", file=name)
        raise WorkerError(problem) from None
    except JsException:
        problem = msg("{file} did not load; check your connection", file=name)
        raise WorkerError(problem) from None
    return js.Blob.new(parts)


async def fetch_bytes(name: str) -> bytes:
    return bytes((await (await fetch(name)).arrayBuffer()).to_bytes())


async def load_rest() -> None:
    """Let the page's own thread import any module, but for NumPy."""
    async with _loading_rest:
        if not Path(rest.ARCHIVE).exists():
            Path(rest.ARCHIVE).write_bytes(await fetch_bytes("rest.zip"))
            rest.attach()
