"""Bytes across the border with JavaScript. The page and its own workers exchange pickles."""

import pickle
from typing import Any

import js


def send(port: Any, message: object) -> None:
    buffer = _to_buffer(pickle.dumps(message))
    port.postMessage(buffer, js.Array.of(buffer))


def receive(event: Any) -> Any:
    return pickle.loads(event.data.to_bytes())


def to_blob(data: bytes) -> Any:
    return js.Blob.new(js.Array.of(_to_buffer(data)))


def _to_buffer(data: bytes) -> Any:
    view = js.Uint8Array.new(len(data))  # given the bytes themselves, it would iterate over them
    view.assign(data)
    return view.buffer
