"""Bytes from and to JavaScript, and the site's own files, which scripts/files.js downloads."""

from codecs import utf_16_le_encode
from collections.abc import Awaitable, Iterable
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from app import archives
from app.workers.jobs import WorkerError
from mazepy.messages import msg


def to_buffer(data: bytes) -> Any:
    view = js.Uint8Array.new(len(data))  # given the bytes themselves, it would iterate over them
    view.assign(data)
    return view.buffer


def to_blob(data: bytes) -> Any:
    return js.Blob.new(js.Array.of(to_buffer(data)))


def url_of(name: str) -> str:
    """Return the address of a file, such as "numpy.zip" or "pyodide/pyodide.mjs"."""
    return str(js.mazepyFiles.urlOf(name))


def has_arrived(name: str) -> bool:
    return bool(js.mazepyFiles.arrived.has(name))


def is_archive(name: str) -> bool:
    return name.endswith(".zip") and bool(js.Object.hasOwn(js.mazepyFiles.published, name))


def needed_for(need: str) -> list[str]:
    """Return the archives of a view, or of "all" our modules; or else the archive of that name."""
    return list(getattr(js.mazepyFiles.needs, need, [need]))


async def downloaded(promise: Awaitable[Any]) -> Any:
    """Wait for something that needs downloads, and say what is wrong if one fails."""
    try:
        return await promise
    except JsException as error:
        raise _failure(error.name, error.message) from None


async def fetch(name: str) -> None:
    await downloaded(js.mazepyFiles.download(name))


async def buffers(names: Iterable[str]) -> Any:
    """Return a JavaScript object with each file as an ArrayBuffer."""
    return await downloaded(js.mazepyFiles.downloadAll(to_js([*names])))


def store(fetched: Any) -> None:
    """Let this interpreter import from the archives that `buffers` gave."""
    for name, buffer in js.Object.entries(fetched):
        (archives.FOLDER / name).write_bytes(buffer.to_bytes())


async def load(need: str) -> None:
    """Let the page's own thread import what `needed_for` names, without having to stop for it."""
    if missing := [name for name in needed_for(need) if not archives.is_here(name)]:
        store(await buffers(missing))


def load_at_once(archive: str) -> None:
    """Serve an import on the page's own thread that `load` did not prepare. The page must stop."""
    if archive == archives.NUMPY:
        raise ModuleNotFoundError("only workers have NumPy", name="numpy")
    request = js.XMLHttpRequest.new()
    request.open("GET", url_of(archive), False)
    # Such a request gives only text. In this character set, each low byte is a byte of the file.
    request.overrideMimeType("text/plain; charset=x-user-defined")
    try:
        request.send()
    except JsException:
        raise _failure("failed", archive) from None
    if request.status != 200:
        raise _failure("missing", archive)
    low_bytes = utf_16_le_encode(request.responseText)[0][::2]  # `str.encode` would import a codec
    (archives.FOLDER / archive).write_bytes(low_bytes)


def _failure(cause: str, name: str) -> WorkerError:
    if cause == "missing":
        return WorkerError(msg("{file} is missing from the site", file=name))
    if cause == "stalled":
        return WorkerError(msg("the download of {file} stalled; check your connection", file=name))
    return WorkerError(msg("{file} did not load; check your connection", file=name))
