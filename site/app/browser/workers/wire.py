"""Bytes across the border with JavaScript. The page and its own workers exchange pickles."""

import pickle
from collections.abc import Sequence
from typing import Any

import js

from mazepy.counting.running.schedule import InMemory


def send(port: Any, message: object) -> None:
    buffer = _to_buffer(pickle.dumps(message))
    port.postMessage(buffer, js.Array.of(buffer))


def receive(event: Any) -> Any:
    return pickle.loads(event.data.to_bytes())


def to_blob(data: bytes) -> Any:
    return js.Blob.new(js.Array.of(_to_buffer(data)))


class InBuffers(InMemory):
    """Keeps a count's pieces in JavaScript's memory. Python's would never shrink again."""

    def put(self, name: str, pieces: Sequence[bytes]) -> None:
        super().put(name, [_to_buffer(piece) for piece in pieces])

    def piece(self, name: str, index: int) -> bytes:
        buffer: Any = super().piece(name, index)
        return bytes(buffer.to_bytes())


def _to_buffer(data: bytes) -> Any:
    view = js.Uint8Array.new(len(data))  # given the bytes themselves, it would iterate over them
    view.assign(data)
    return view.buffer
