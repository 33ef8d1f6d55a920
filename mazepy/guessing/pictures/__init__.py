"""The tables of colours that a picture's pixels may hold, whoever decoded them."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.limits import check_pixels
from mazepy.formats.readers.pictures.files import Pixels
from mazepy.formats.readers.pictures.own_png import read_own_pixels
from mazepy.guessing.candidate import SURE, Candidate, Doubt
from mazepy.guessing.pictures.colours import Bytes, Tones, separate, with_walls_of
from mazepy.guessing.pictures.fitting import (
    BLOCK_INK,
    Fit,
    closure,
    fit_cells,
    fit_pixels,
    fit_size,
    wall_box,
    with_open_margin,
)
from mazepy.guessing.pictures.framing import Box, bounds, busiest_part, has_light_walls
from mazepy.guessing.pictures.rooms import with_light_walls, without_grey_route
from mazepy.guessing.pictures.symbols import candidate_of
from mazepy.guessing.request import Request
from mazepy.guessing.vocabulary import rgb_of
from mazepy.messages import msg

_CLOSED = 0.75  # of the border, from which there is an outer wall


def picture_candidates(picture: Pixels, request: Request) -> list[Candidate]:
    rgba, width, height, labels = picture
    check_pixels(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(msg("this picture needs {count} bytes", count=4 * width * height))
    pixels = np.frombuffer(rgba, np.uint8).reshape(height, width, 4)
    is_whole = request.crop is None and request.size is None and request.format != "pixels"
    if is_whole and (table := read_own_pixels(pixels)):
        return [Candidate(table, ("picture",))]
    crop = Box(*request.crop or (0, height, 0, width))
    if not pixels[crop.slices].size or min(crop) < 0:
        raise MazeError(msg("the crop leaves nothing of the picture"))
    tones = separate(pixels[crop.slices])
    first, is_clear = _candidate(tones, crop, request)
    if labels and "start" not in first.table.roles.values():
        skipped = msg("the text in this SVG was skipped, and it may mark the ends")
        first.doubts.append(Doubt(skipped, about="ends"))
    if is_clear and "wall" not in request.roles.values():
        return [first]
    return [first, *_other_views(pixels, tones, crop, request, first)]


def _other_views(
    pixels: Bytes, tones: Tones, crop: Box, request: Request, first: Candidate
) -> Iterator[Candidate]:
    """Look again, at more colours as walls, and at the busiest part of a page or a window."""
    views = [(with_walls_of(tones, [other.rgb]), crop) for other in tones.others[:2]]
    if stated := [
        rgb for s, role in request.roles.items() if role == "wall" and (rgb := rgb_of(s))
    ]:
        views = [(with_walls_of(tones, stated), crop)]
    is_unsure = first.objection or first.doubts
    if request.crop is None and is_unsure and (part := busiest_part(tones.drawn)):
        with suppress(MazeError):
            views.append((separate(pixels[part.slices]), part))
    for view, box in views:
        with suppress(MazeError):
            candidate, is_clear = _candidate(view, box, request)
            if is_clear and min(candidate.table.rows, candidate.table.cols) >= 5:
                is_coarser = len(candidate.table.cells) <= len(first.table.cells)
                candidate.weight += SURE if is_coarser else 0
                yield candidate


def _candidate(tones: Tones, crop: Box, request: Request) -> tuple[Candidate, bool]:
    """Return the reading of one view, and whether it is a clear grid inside an outer wall."""
    darkness = tones.darkness
    is_light = has_light_walls((darkness >= BLOCK_INK) | tones.coloured)
    if is_light:
        darkness = np.where(tones.coloured, np.uint8(0), ~darkness)
    whole = Box(0, darkness.shape[0], 0, darkness.shape[1])
    box = wall_box(darkness) or bounds((darkness >= BLOCK_INK) | tones.coloured) or whole
    if request.size:
        fit = fit_size(darkness, whole if request.crop else box, request.size)
    else:
        fit, is_light = _best_fit(tones, darkness, box, is_light, request)
    candidate = candidate_of(tones, fit, is_light=is_light)
    ys, xs = fit.lattice
    box = Box(int(ys[0]), int(ys[-1]), int(xs[0]), int(xs[-1])).within(crop)
    candidate.box = box.top, box.bottom, box.left, box.right
    if candidate.box != crop:
        candidate.table.notes.append(msg("what lies round the maze was cropped"))
    if fit.unclear:
        unclear = msg("some cells may be misread: compare the maze with the picture")
        candidate.doubts.append(Doubt(unclear, about="cut"))
    return candidate, closure(fit.walls) >= _CLOSED and not fit.objection and not fit.unclear


def _best_fit(
    tones: Tones, darkness: Bytes, box: Box, is_light: bool, request: Request
) -> tuple[Fit, bool]:
    fit = (request.format != "pixels" and fit_cells(darkness, box)) or fit_pixels(darkness, box)
    if not is_light and (light := with_light_walls(tones, box, fit)):
        return light, True
    if request.format != "pixels" and (plain := without_grey_route(darkness, box, fit)):
        return plain, is_light
    if min(fit.walls.shape) < 3 or closure(fit.walls) < _CLOSED:
        fit = with_open_margin(fit, box, darkness.shape)
    return fit, is_light
