"""Decoding a PNG exactly. Pillow has no wheel for the page, and a canvas may alter pixels."""

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.formats.limits import check_pixels
from mazepy.messages import msg

Bytes = NDArray[np.uint8]

_GREY, _RGB, _PALETTE, _GREY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _PALETTE: 1, _GREY_ALPHA: 2, _RGBA: 4}
_NONE, _SUB, _UP, _AVERAGE, _PAETH = range(5)
# Each pass of an interlaced picture: its first row and column, and its steps down and across.
_ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
_ADAM7 += [(1, 0, 2, 1)]


def decode_png(data: bytes) -> tuple[bytes, int, int]:
    """Return RGBA bytes, width and height."""
    try:
        return _decoded(_chunks(data))
    except MazeError:
        raise
    except (LookupError, ValueError, struct.error, zlib.error):
        raise MazeError(msg("this picture is damaged or cut off")) from None


def _chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    at = 8
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks.setdefault(kind, bytearray()).extend(data[at + 8 : at + 8 + length])
        at += length + 12
    return chunks


def _decoded(chunks: dict[bytes, bytearray]) -> tuple[bytes, int, int]:
    width, height, depth, kind, _, _, is_interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    check_pixels(width, height)
    if depth not in (1, 2, 4, 8, 16):
        raise ValueError
    channels, inflater, packed = _CHANNELS[kind], zlib.decompressobj(), bytes(chunks[b"IDAT"])
    samples = np.empty((height, width, channels), np.uint16 if depth == 16 else np.uint8)
    for top, left, down, across in _ADAM7 if is_interlaced else [(0, 0, 1, 1)]:
        if (part := samples[top::down, left::across]).size:
            length = 1 + -(-part.shape[1] * channels * depth // 8)
            raw, packed = inflater.decompress(packed, len(part) * length), inflater.unconsumed_tail
            lines = np.frombuffer(raw, np.uint8).reshape(len(part), length)
            rows = _unfiltered(lines, max(channels * depth // 8, 1))
            part[:] = _unpacked(rows, depth)[:, : part[0].size].reshape(part.shape)
    return _as_rgba(samples, kind, depth, chunks).tobytes(), width, height


def _unfiltered(lines: Bytes, size: int) -> Bytes:
    """Add to each pixel of `size` bytes what its line's filter predicts from its neighbours."""
    filters, height, width = lines[:, 0], len(lines), (lines.shape[1] - 1) // size
    if filters.max() > _PAETH:
        raise ValueError
    padded = np.zeros((height + 1, width + 1, size), np.uint8)
    padded[1:, 1:] = lines[:, 1:].reshape(height, width, size)
    if filters.max() <= _UP:
        for y in np.flatnonzero(filters) + 1:
            is_up = filters[y - 1] == _UP
            padded[y] = padded[y] + padded[y - 1] if is_up else padded[y].cumsum(0, np.uint8)
    else:
        _predict_by_diagonals(padded, filters)
    return padded[1:, 1:].reshape(height, -1)


def _predict_by_diagonals(padded: Bytes, filters: Bytes) -> None:
    """A pixel depends on those to its left and above, so a whole diagonal can be done at once."""
    height, width = len(padded) - 1, padded.shape[1] - 1
    flat = padded.reshape(-1, padded.shape[2])
    for diagonal in range(2, height + width + 1):
        first, last = max(1, diagonal - width), min(height, diagonal - 1)
        start, stop = first * width + diagonal, last * width + diagonal + 1
        left, above, corner = (
            flat[start - back : stop - back : width].astype(np.int16)
            for back in (1, width + 1, width + 2)
        )
        to_left, to_above = abs(above - corner), abs(left - corner)
        to_corner = abs(left + above - 2 * corner)
        paeth = np.where(to_above <= to_corner, above, corner)
        paeth = np.where((to_left <= to_above) & (to_left <= to_corner), left, paeth)
        choices: list[Any] = [np.int16(_NONE), left, above, (left + above) >> 1, paeth]
        flat[start:stop:width] += np.choose(filters[first - 1 : last, None], choices).astype(
            np.uint8
        )


def _unpacked(rows: Bytes, depth: int) -> NDArray[Any]:
    if depth >= 8:
        return np.ascontiguousarray(rows).view(">u2" if depth == 16 else "u1")
    shifts = np.arange(8 - depth, -1, -depth).astype(np.uint8)
    return np.asarray(rows[..., None] >> shifts & (2**depth - 1)).reshape(len(rows), -1)


def _as_rgba(samples: NDArray[Any], kind: int, depth: int, chunks: dict[bytes, bytearray]) -> Bytes:
    clear = bytes(chunks.get(b"tRNS", b""))
    if kind == _PALETTE:
        palette = np.full((256, 4), 255, np.uint8)
        palette[:, :3] = np.frombuffer(chunks[b"PLTE"].ljust(768, b"\0"), np.uint8).reshape(256, 3)
        palette[: len(clear), 3] = list(clear)
        return np.take(palette, samples[..., 0], axis=0)
    levels = samples >> 8 if depth == 16 else samples * np.uint8(255 // (2**depth - 1))
    rgba = np.full((*samples.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = levels[..., : 3 if kind in (_RGB, _RGBA) else 1]
    if kind in (_GREY_ALPHA, _RGBA):
        rgba[..., 3] = levels[..., -1]
    elif clear:
        rgba[(samples == np.frombuffer(clear, ">u2")).all(axis=2), 3] = 0
    return rgba
