"""What the device offers: storage, cores and memory, the clipboard, and downloads."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal

import js
from pyodide.ffi import JsException

from app.browser import dom
from app.browser.files import to_blob, to_buffer
from app.workers.jobs import Machine

ASSUMED_GIGABYTES = 2  # where the browser does not tell, it may be a small phone
SPARE_SHARE = 0.3  # of the device's memory
KEEP_URL_SECONDS = 60  # a download may start late


class WebStore:
    """One of the browser's stores. It may be full, or denied: then even asking for it raises."""

    def __init__(self, name: Literal["localStorage", "sessionStorage"] = "localStorage") -> None:
        self._name = name

    def get(self, key: str) -> str | None:
        try:
            return getattr(js, self._name).getItem(key) or None
        except (JsException, AttributeError):
            return None

    def put(self, key: str, text: str | None) -> bool:
        try:
            if text is None:
                getattr(js, self._name).removeItem(key)
            else:
                getattr(js, self._name).setItem(key, text)
        except (JsException, AttributeError):
            return False
        return True

    def keys_from(self, prefix: str) -> list[str]:
        try:
            keys = js.Object.keys(getattr(js, self._name))
        except (JsException, AttributeError):
            return []
        return [key for key in keys if key.startswith(prefix)]


class InBuffers:
    """Keeps a long count's pieces in JavaScript's memory. Python's would never shrink again."""

    def __init__(self) -> None:
        self._buffers: dict[str, list[Any]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._buffers

    def put(self, name: str, pieces: Sequence[bytes]) -> None:
        self._buffers[name] = [to_buffer(piece) for piece in pieces]

    def piece(self, name: str, index: int) -> bytes:
        return bytes(self._buffers[name][index].to_bytes())

    def drop(self, name: str) -> None:
        self._buffers.pop(name, None)


def machine() -> Machine:
    gigabytes = getattr(js.navigator, "deviceMemory", ASSUMED_GIGABYTES)
    return Machine(js.navigator.hardwareConcurrency or 1, int(gigabytes * SPARE_SHARE * 2**30))


async def copy_text(text: str) -> bool:
    """Put text on the clipboard, and tell whether the browser allowed it."""
    try:
        await js.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        return False
    return True


def download(filename: str, data: bytes) -> None:
    url = js.URL.createObjectURL(to_blob(data))
    dom.make("a", href=url, download=filename).click()
    asyncio.get_running_loop().call_later(KEEP_URL_SECONDS, js.URL.revokeObjectURL, url)
