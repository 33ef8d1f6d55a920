"""In a worker: a picture file's pixels. The browser decodes the kinds that we cannot."""

import js
from pyodide.ffi import JsException

from app.browser.canvas.readback import is_scrambled
from app.browser.files import to_blob
from app.importing import Seen, look_at_file, look_at_pixels
from mazepy.drawing.png import PNG_SIGNATURE
from mazepy.errors import MazeError
from mazepy.formats.enclosure import enclosed_link
from mazepy.formats.readers.pixels import SourcePicture
from mazepy.formats.sources import check_pixels
from mazepy.guessing.request import ReadRequest
from mazepy.messages import msg

_TILE = 2048  # a phone allows no canvas much larger


async def look_at_picture(data: bytes, corrections: ReadRequest) -> Seen:
    if enclosed_link(data) or data.startswith(b"P"):  # the package decodes PBM, PGM and PPM
        return look_at_file(data, corrections)
    if data.startswith(PNG_SIGNATURE):
        from mazepy.formats.readers.arrays import decode_png

        return look_at_pixels(SourcePicture(*decode_png(data)), corrections)
    return look_at_pixels(await _decoded(data), corrections)


async def _decoded(data: bytes) -> SourcePicture:
    import numpy as np

    if is_scrambled():
        raise MazeError(
            msg("this browser's privacy settings hide the picture's pixels; save it as PNG")
        )
    try:
        bitmap = await js.createImageBitmap(to_blob(data), colorSpaceConversion="none")
    except JsException:
        raise MazeError(
            msg("the picture is damaged, or of a kind that this browser cannot open")
        ) from None
    width, height = bitmap.width, bitmap.height
    check_pixels(width, height)
    pixels = np.empty((height, width, 4), np.uint8)
    for top in range(0, height, _TILE):
        for left in range(0, width, _TILE):
            tile = pixels[top : top + _TILE, left : left + _TILE]
            rows, cols, _ = tile.shape
            context = js.OffscreenCanvas.new(cols, rows).getContext("2d")
            context.drawImage(bitmap, -left, -top)
            rgba = context.getImageData(0, 0, cols, rows).data.to_bytes()
            tile[:] = np.frombuffer(rgba, np.uint8).reshape(tile.shape)
    bitmap.close()
    return SourcePicture(pixels.tobytes(), width, height)
