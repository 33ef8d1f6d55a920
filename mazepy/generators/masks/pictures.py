"""Shapes from pictures and from typed text. Pillow draws them here, and a canvas in the page."""

from __future__ import annotations

import os
import warnings

from mazepy.errors import MazeError
from mazepy.generators.options import Mask
from mazepy.maze import split_rows
from mazepy.messages import msg

SIDE = 1024  # pixels; a larger picture is scaled down to this
LONGEST_TEXT = 60
_MOST_PIXELS = 50_000_000
_FONT_SIZE = 120
_LEAST_CONTRAST = 40  # of 255
_IS_OPAQUE = bytes(alpha >= 128 for alpha in range(256))


def of_pixels(rgba: bytes, width: int) -> Mask:
    """Return the opaque part of a cut-out; of any other picture, what differs from its edge."""
    opaque = rgba[3::4].translate(_IS_OPAQUE)
    if opaque.count(0) > len(opaque) / 100:
        return split_rows(opaque, width)
    differing = 0
    for channel in (rgba[0::4], rgba[1::4], rgba[2::4]):
        edge = sorted(channel[:width] + channel[-width:] + channel[::width] + channel[::-width])
        ground = edge[len(edge) // 2]
        least = max(_LEAST_CONTRAST, (max(channel) - min(channel)) // 2)
        table = bytes(abs(level - ground) >= least for level in range(256))
        differing |= int.from_bytes(channel.translate(table))
    return split_rows(differing.to_bytes(len(opaque)), width)


def check_text(text: str) -> None:
    if not text.strip():
        raise MazeError(msg("type some text for the shape"))
    if len(text) > LONGEST_TEXT:
        raise MazeError(
            msg("a shape's text may have {limit} characters at most", limit=LONGEST_TEXT)
        )


def of_text(text: str) -> Mask:
    """Set text in Pillow's own font, made bold. Letters are spaced so that they stay apart."""
    from PIL import Image, ImageDraw, ImageFont

    check_text(text)
    font, weight = ImageFont.load_default(_FONT_SIZE), _FONT_SIZE // 24
    missing = bytes(font.getmask("\uffff"))  # what it draws for a character that it lacks
    lines = text.splitlines()
    advances = {char: font.getlength(char) + 3 * weight for char in "".join(lines)}
    widths = [sum(map(advances.__getitem__, line)) for line in lines]
    image = Image.new("L", (int(max(widths)) + _FONT_SIZE, _FONT_SIZE * (len(lines) + 1)))
    pen = ImageDraw.Draw(image)
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = (image.width - width) / 2
        for char in line:
            if bytes(font.getmask(char)) == missing:
                raise MazeError(
                    msg(
                        "the built-in font has no {char}; use a picture of the text as the shape",
                        char=repr(char),
                    )
                )
            pen.text((x, _FONT_SIZE * (row + 0.2)), char, 255, font, stroke_width=weight)
            x += advances[char]
    return split_rows(image.tobytes().translate(_IS_OPAQUE), image.width)


def of_file(path: str | os.PathLike[str]) -> Mask:
    from PIL import Image, ImageOps

    formats = ["PNG", "GIF", "BMP", "JPEG", "WEBP"]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as file:
            if file.width * file.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image: Image.Image = file
            if file.mode.startswith("I"):  # 16 bits, which converting would clip to white
                image = file.convert("I").point(lambda grey: grey / 256).convert("L")
            image.thumbnail((SIDE, SIDE))
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except FileNotFoundError:
        raise MazeError(
            msg(
                "{name} is neither a file nor one of the shapes circle, heart and text:WORDS",
                name=repr(os.fspath(path)),
            )
        ) from None
    except Image.DecompressionBombError:
        raise MazeError(
            msg("a shape's picture may have {limit:,} pixels at most", limit=_MOST_PIXELS)
        ) from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises all three for a damaged file
        raise MazeError(
            msg("{name} is not a picture that can be read", name=os.fspath(path))
        ) from None
    return of_pixels(image.tobytes(), image.width)
