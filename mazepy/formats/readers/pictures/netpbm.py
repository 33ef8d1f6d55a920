"""PBM, PGM and PPM pictures. No browser decodes them, and the page has no Pillow."""

import re

import numpy as np

from mazepy.errors import MazeError
from mazepy.messages import msg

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
