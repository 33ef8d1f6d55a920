"""The files that hold a plain array: NumPy's .npy, Netpbm pictures and PNG."""

import io
import re
import struct
import warnings
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.formats.sources import check_pixels
from mazepy.formats.table import Table, table_of_characters, table_of_values
from mazepy.maze import check_size
from mazepy.messages import msg

_DAMAGED = msg("this NumPy file is damaged or cut off")


def read_npy(data: bytes) -> Table:
    shape, dtype = _header(data)
    if dtype.kind not in "biufUS":
        raise MazeError(msg("this NumPy array holds objects, not numbers or characters"))
    sides = [side for side in shape if side != 1] if len(shape) > 2 else list(shape)
    is_strings = len(sides) == 1 and dtype.kind in "US"
    if len(sides) != 2 and not is_strings:
        raise MazeError(msg("a maze array has two dimensions, not the shape {shape}", shape=shape))
    rows, cols = check_size(sides[0], 1 if is_strings else sides[1])
    if not 0 < rows * cols * dtype.itemsize <= len(data):
        raise MazeError(_DAMAGED)
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False).reshape(sides)
        array = array.astype(str) if dtype.kind == "S" else array
        if dtype.kind == "f":  # NaN equals nothing, so it would be a new symbol each time
            array = np.nan_to_num(array, nan=np.inf, posinf=np.inf, neginf=-np.inf)
        if is_strings:
            table = table_of_characters(array.tolist())
        else:
            table = table_of_values(range(rows), lambda row: array[row].tolist())
    except MazeError:
        raise
    except (ValueError, SystemError):  # the latter for a character that Unicode does not have
        raise MazeError(_DAMAGED) from None
    table.kind = msg("NumPy array")
    return table


def _header(data: bytes) -> tuple[tuple[int, ...], np.dtype]:
    file, npy = io.BytesIO(data), np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first = npy.read_magic(file) == (1, 0)
            read_header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
            shape, _, dtype = read_header(file)
    except Exception:  # the header is parsed as Python, which raises many kinds
        raise MazeError(_DAMAGED) from None
    return shape, dtype


_BRIGHTEST = re.compile(rb"(?:\s|#[^\n]*+)*+([1-9][0-9]{0,4})\s")
_COMMENT = re.compile(rb"#[^\n]*+")


def decode_netpbm(data: bytes, width: int, height: int, at: int) -> tuple[bytes, int, int]:
    """Return RGBA bytes, width and height. The header's size ends `at` this offset."""
    is_binary, kind = divmod(int(data[1:2]) - 1, 3)
    try:
        if kind == 0:
            levels = 255 - 255 * _bits(data[at:], width, height, bool(is_binary))[..., None]
        else:
            levels = _levels(data[at:], (height, width, 1 if kind == 1 else 3), bool(is_binary))
    except ValueError:
        raise MazeError(msg("this picture is damaged or cut off")) from None
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., :3] = levels
    return rgba.tobytes(), width, height


def _bits(body: bytes, width: int, height: int, is_binary: bool) -> np.ndarray:
    if is_binary:
        packed = np.frombuffer(body, np.uint8, height * -(-width // 8))
        return np.unpackbits(packed.reshape(height, -1), axis=1)[:, :width]
    digits = _COMMENT.sub(b"", body).translate(None, b" \t\r\n")
    return np.frombuffer(digits, np.uint8, width * height).reshape(height, width) & 1


def _levels(body: bytes, shape: tuple[int, int, int], is_binary: bool) -> np.ndarray:
    header, count = _BRIGHTEST.match(body), shape[0] * shape[1] * shape[2]
    if header is None:
        raise ValueError
    brightest, body = int(header[1]), body[header.end() :]
    if is_binary:
        values = np.frombuffer(body, ">u2" if brightest > 255 else "u1", count)
    else:
        text = _COMMENT.sub(b"", body)
        if text.translate(None, b"0123456789 \t\r\n"):
            raise ValueError
        values = np.fromstring(text, np.uint16, sep=" ")[:count]
    return np.asarray(values.reshape(shape) * np.float32(255 / brightest)).clip(0, 255).round()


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
