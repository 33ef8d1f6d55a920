"""Paints shapes as a vector PDF. Its text is Helvetica, which has only Western letters."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

import pydyf

from mazepy.drawing.paths import number, segments
from mazepy.drawing.scene import COLOURS
from mazepy.drawing.shapes import Bitmap, Figure, FigureShape, Group, Path, Text
from mazepy.drawing.typesetting import text_width
from mazepy.errors import MazeError
from mazepy.messages import msg

_POINTS_PER_MM = 72 / 25.4
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS = {"butt": "0 J 0 j", "round": "1 J 1 j", "square": "2 J 0 j"}  # each with its join
_FONTS = {False: "Helvetica", True: "Helvetica-Bold"}  # by whether the text is bold


def paint_pdf(pages: Sequence[Figure], title: str) -> bytes:
    """Paint each figure as a page of its own size, with a millimetre as the unit."""
    document, file = pydyf.PDF(), BytesIO()
    document.info["Title"] = pydyf.String(title)
    common = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
    fonts = {name: pydyf.Dictionary({**common, "BaseFont": f"/{name}"}) for name in _FONTS.values()}
    for figure in pages:
        page = _Page(document)
        content = page.content(figure)
        size = (round(side * _POINTS_PER_MM, 2) for side in (figure.width, figure.height))
        resources = {"Font": pydyf.Dictionary(fonts), "XObject": page.images}
        entries = {
            "Type": "/Page",
            "Parent": document.pages.reference,
            "MediaBox": pydyf.Array([0, 0, *size]),
            "Contents": content.reference,
            "Resources": pydyf.Dictionary(resources),
        }
        document.add_page(pydyf.Dictionary(entries))
    document.write(file)
    return file.getvalue()


class _Page:
    """Adds one page's operators, and the images that they name, to a document."""

    def __init__(self, document: pydyf.PDF) -> None:
        self._document, self.images = document, pydyf.Dictionary()

    def content(self, figure: Figure) -> pydyf.Stream:
        scale = _POINTS_PER_MM
        x, y = -figure.left * scale, (figure.top + figure.height) * scale
        y_downwards = f"{scale:f} 0 0 {-scale:f} {x:f} {y:f} cm"
        operators = "\n".join([y_downwards, *self._operators(figure.shapes)])
        stream = pydyf.Stream([operators], compress=True)
        self._document.add_object(stream)
        return stream

    def _operators(self, shapes: Iterable[FigureShape]) -> Iterator[str]:
        for shape in shapes:
            match shape:
                case Path() if shape.data:
                    yield from _path(shape)
                case Text():
                    yield _text(shape)
                case Bitmap(_, _, width, height):
                    yield f"q {width} 0 0 {-height} 0 {height} cm /{self._image(shape)} Do Q"
                case Group(inner, x, y, scale):
                    yield f"q {scale:f} 0 0 {scale:f} {x:f} {y:f} cm"
                    yield from self._operators(inner)
                    yield "Q"

    def _image(self, bitmap: Bitmap) -> str:
        colours = f"{len(bitmap.palette) - 1} <{b''.join(bitmap.palette).hex()}>"
        entries = {
            "Subtype": "/Image",
            "Width": len(bitmap.rows[0]),
            "Height": len(bitmap.rows),
            "BitsPerComponent": 8,
            "ColorSpace": f"[/Indexed /DeviceRGB {colours}]",
        }
        image = pydyf.Stream([b"".join(bitmap.rows)], entries, compress=True)
        self._document.add_object(image)
        name = f"Image{len(self.images)}"
        self.images[name] = image.reference
        return name


def _path(path: Path) -> Iterator[str]:
    if path.width:
        dashes = " ".join(map(number, path.dashes))
        yield f"{_rgb(path.colour)} RG {number(path.width)} w {_CAPS[path.cap]} [{dashes}] 0 d"
    else:
        yield f"{_rgb(path.colour)} rg"
    # A segment of no length, such as a post that stands alone, would get no square cap.
    for kind, values in segments(path.data.replace("h0", "h.001") if path.width else path.data):
        yield " ".join([*map(number, values), _OPERATORS[kind]])
    yield "S" if path.width else "f"


def _text(text: Text) -> str:
    try:
        letters = text.text.encode("cp1252").hex()
    except UnicodeEncodeError:
        problem = msg("our PDF files have only Western letters, and not “{text}”", text=text.text)
        raise MazeError(problem) from None
    x = text.x - (text_width(text.text, text.size) / 2 if text.anchor == "middle" else 0)
    return (
        f"BT {_rgb(text.colour)} rg /{_FONTS[text.is_bold]} {number(text.size)} Tf "
        f"1 0 0 -1 {number(x)} {number(text.y)} Tm <{letters}> Tj ET"
    )


def _rgb(colour: str) -> str:
    return " ".join(number(channel / 255) for channel in bytes.fromhex(COLOURS[colour][1:]))
