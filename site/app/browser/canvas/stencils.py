"""Typed text and pictures as shapes, drawn by the browser on a canvas that is never shown."""

from typing import Any

import js
from pyodide.ffi import JsException

from app.browser import dom
from app.browser.canvas.painter import FONT
from app.browser.canvas.readback import is_scrambled
from mazepy.errors import MazeError
from mazepy.generators.grid import Mask
from mazepy.generators.masks import Lettering, check_text, lettering, of_pixels
from mazepy.messages import msg

FONT_SIZE, LETTER_SPACING, BOLDNESS, PICTURE_SIDE = 64, 9, 1.5, 400  # pixels
MOST_BYTES = 32_000_000


def of_text(text: str) -> Lettering:
    check_text(text)
    context = dom.make("canvas").getContext("2d", willReadFrequently=True)

    def set_font() -> None:
        context.font, context.letterSpacing = f"bold {FONT_SIZE}px {FONT}", f"{LETTER_SPACING}px"
        context.fontKerning = "none"
        context.textAlign, context.textBaseline = "center", "middle"

    set_font()
    width = int(context.measureText(text).width) + FONT_SIZE
    context.canvas.width, context.canvas.height = width, 2 * FONT_SIZE
    set_font()  # resizing a canvas resets it
    for shift in (-BOLDNESS, BOLDNESS):  # bolder sideways, so that dots stay apart
        context.fillText(text, width / 2 + shift, FONT_SIZE)
    return lettering(_shape_on(context))


async def of_picture(file: Any) -> Mask:
    if file.size > MOST_BYTES:
        raise MazeError(
            msg("a shape’s picture may have {limit} MB at most", limit=MOST_BYTES // 10**6)
        )
    try:
        bitmap = await js.createImageBitmap(file)
    except JsException:
        raise MazeError(msg("{name} is not a picture that can be read", name=file.name)) from None
    scale = min(PICTURE_SIDE / max(bitmap.width, bitmap.height), 1)
    width, height = (max(round(side * scale), 1) for side in (bitmap.width, bitmap.height))
    canvas = dom.make("canvas", width=width, height=height)
    context = canvas.getContext("2d", willReadFrequently=True)
    context.imageSmoothingQuality = "high"
    context.drawImage(bitmap, 0, 0, width, height)
    bitmap.close()
    return _shape_on(context)


def _shape_on(context: Any) -> Mask:
    if is_scrambled():
        raise MazeError(
            msg("this browser’s privacy settings hide what a canvas holds; draw the shape instead")
        )
    width, height = context.canvas.width, context.canvas.height
    return of_pixels(context.getImageData(0, 0, width, height).data.to_bytes(), width)
