"""Decodes a picture with the browser's own codecs, in a worker."""

import js
from pyodide.ffi import JsException

from app.browser.workers import wire
from mazepy import formats
from mazepy.errors import MazeError
from mazepy.messages import msg


async def read_picture(data: bytes, *, invert: bool) -> formats.Reading:
    try:
        bitmap = await js.createImageBitmap(wire.to_blob(data), colorSpaceConversion="none")
    except JsException:
        raise MazeError(
            msg("the picture is damaged, or of a kind that this browser cannot open")
        ) from None
    width, height = bitmap.width, bitmap.height
    context = js.OffscreenCanvas.new(width, height).getContext("2d")
    context.drawImage(bitmap, 0, 0)
    bitmap.close()
    pixels = context.getImageData(0, 0, width, height).data.to_bytes()
    return formats.read_pixels(pixels, width, height, invert=invert)
