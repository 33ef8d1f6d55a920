"""The picture formats: PNG, SVG and PDF. Each file opens again as its maze.

A grid's PNG or SVG is read back from what it shows. The others enclose their maze's link.
"""

from mazepy.drawing.figures import grid_figure
from mazepy.drawing.png import SIDE, draw_png
from mazepy.drawing.scene import Scene
from mazepy.drawing.shapes import Figure
from mazepy.drawing.svg import draw_svg, draw_tiled_svg
from mazepy.drawing.thin.png import draw_thin_png
from mazepy.drawing.tiled import TiledScene, tiled_figure
from mazepy.formats.enclosure import enclose
from mazepy.messages import msg
from mazepy.rooms import Rooms

_SMALLEST_ROOM, _LARGEST_ROOM = 4, 96  # pixels
_PDF_SIDE, _PDF_MARGIN = 180, 10  # mm; so the page fits on A4 and on Letter


def of_grid(scene: Scene, format: str, rooms: Rooms | None = None) -> bytes:
    """Draw thin walls between the `rooms`, or else blocks."""
    if format == "pdf":
        return enclose(_pdf(grid_figure(scene, rooms)), scene.maze)
    if format == "svg":
        return draw_svg(scene, rooms).encode()
    return draw_thin_png(scene, rooms) if rooms else draw_png(scene)


def of_tiled(scene: TiledScene, format: str) -> bytes:
    if format == "svg":
        return enclose(draw_tiled_svg(scene).encode(), scene.maze)
    paint = _pdf if format == "pdf" else _png
    return enclose(paint(tiled_figure(scene)), scene.maze)


def _png(figure: Figure) -> bytes:
    from mazepy.drawing.raster import paint_png

    scale = SIDE / max(figure.width, figure.height)
    return paint_png(figure, min(max(scale, _SMALLEST_ROOM), _LARGEST_ROOM))


def _pdf(figure: Figure) -> bytes:
    from mazepy.drawing.pdf import paint_pdf

    scale = _PDF_SIDE / max(figure.width, figure.height)
    width, height = figure.width * scale, figure.height * scale
    drawing = figure.fitted(_PDF_MARGIN, _PDF_MARGIN, width, height)
    page = Figure([drawing], 0, 0, width + 2 * _PDF_MARGIN, height + 2 * _PDF_MARGIN)
    return paint_pdf([page], msg("Maze"))
