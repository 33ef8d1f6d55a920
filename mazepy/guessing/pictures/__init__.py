"""The maze in a picture's pixels, whoever decoded them.

Each view of a picture says which colours are walls. A view is cut into cells, and those are drawn
back and compared with it. Of the views that leave nothing over, the most like a maze is taken.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.limits import check_pixels
from mazepy.formats.readers.pictures.files import Label, Pixels
from mazepy.formats.readers.pictures.own_png import read_own_pixels
from mazepy.formats.table import Leftover
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.pictures import colours, fitting
from mazepy.guessing.pictures.colours import BLOCK_INK, Bytes, Tones
from mazepy.guessing.pictures.fitting import ENCLOSED, EXPLAINED, NO_FIT, OF_ROOMS, Fit
from mazepy.guessing.pictures.framing import Box, bounds, busiest_part, heavy, is_cut_out
from mazepy.guessing.pictures.outline import closure, is_joined
from mazepy.guessing.pictures.symbols import candidate_of
from mazepy.guessing.request import Request, legend_options
from mazepy.guessing.vocabulary import rgb_of
from mazepy.messages import msg

_FEW_TONES = 4  # so few that each pixel may be a cell, however large the open spaces


class _View(NamedTuple):
    tones: Tones  # in which the walls are dark
    fit: Fit
    part: Box  # of the whole picture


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
    tones, fit, part = _best_view(pixels, crop, request)
    if fit is NO_FIT:
        raise MazeError(fitting.NO_GRID.text)
    if not fit.leftover and not request.crop and _has_another_maze(tones, fit):
        fit = replace(fit, leftover=Leftover(msg("there is more than one maze in this picture")))
    placed = [Label(text, x - part.left, y - part.top) for text, x, y in labels]
    candidate = candidate_of(tones, fit, placed)
    is_flat = np.count_nonzero(np.bincount(tones.darkness.ravel())) <= _FEW_TONES
    if request.format == "pixels" or (fit.pitch == 1 and is_flat):
        candidate.formats = "pixels", "picture"
    box = fit.box.within(part)
    candidate.box = box.top, box.bottom, box.left, box.right
    if box != crop:
        candidate.table.notes.append(msg("what lies round the maze was cropped"))
    return [candidate]


def _has_another_maze(tones: Tones, fit: Fit) -> bool:
    rest = tones.darkness.copy()
    rest[fit.box.grown(2).slices] = 0
    is_much = rest.sum() > 0.1 * tones.darkness.sum()
    return bool(is_much) and fitting.best_fit(tones._replace(darkness=rest)).grade == OF_ROOMS


def _best_view(pixels: Bytes, crop: Box, request: Request) -> _View:
    tones = colours.separate(pixels[crop.slices])
    stated = [rgb for s, role in request.roles.items() if role == "wall" and (rgb := rgb_of(s))]
    if stated and (best := _view(colours.with_walls_of(tones, stated), crop, request)).fit.grade:
        return best
    best = _dark_or_light(tones, crop, request)
    for other in _other_views(pixels, best, tones, request):
        best = other if _is_better(other.fit, best.fit) else best
    if not request.size or (best.fit.walls.shape == request.size and best.fit is not NO_FIT):
        return best
    box = Box(0, tones.darkness.shape[0], 0, tones.darkness.shape[1])
    if not request.crop:
        found = fitting.best_fit(tones)
        box = found.box if found.grade >= ENCLOSED else bounds(tones.darkness >= BLOCK_INK) or box
    return _View(tones, fitting.fit_size(tones.darkness, box, request.size), crop)


def _view(tones: Tones, part: Box, request: Request) -> _View:
    fit = fitting.best_fit(tones, request.size, by_pixel=request.format == "pixels")
    return _View(tones, fit, part)


def _other_views(pixels: Bytes, first: _View, tones: Tones, request: Request) -> Iterator[_View]:
    """Look again: with a further colour as wall, without grey, and at the busiest part alone."""
    ink, fit = tones.darkness >= BLOCK_INK, first.fit
    for index, colour in enumerate(tones.others[:2], 1):
        if np.count_nonzero(tones.classes == index) > 0.05 * ink.sum():
            yield _view(colours.with_walls_of(tones, [colour.rgb]), first.part, request)
    if black := colours.without_grey_lines(tones):
        view = _view(black, first.part, request)
        if view.fit.grade == OF_ROOMS and (fit.leftover or view.fit.pitch > fit.pitch):
            yield view
    is_all = ink[fit.box.slices].sum() == ink.sum() and not tones.coloured.any()
    is_settled = request.crop or fit.grade >= (EXPLAINED if is_all else OF_ROOMS)
    if not is_settled and (part := busiest_part(drawn := tones.drawn)):
        part = inner.within(part) if (inner := heavy(drawn[part.slices])) else part
        with suppress(MazeError):
            view = _dark_or_light(colours.separate(pixels[part.slices]), part, request)
            is_maze = view.fit.grade >= ENCLOSED and min(view.fit.walls.shape) >= 5
            if is_maze and not is_cut_out(drawn, part, view.fit.pitch):
                yield view


def _is_better(other: Fit, best: Fit) -> bool:
    if not other.grade == best.grade == OF_ROOMS:
        return other.grade > best.grade
    if other.walls.shape != best.walls.shape:
        return other.pitch > best.pitch
    # A colour that shuts doors and fills no room draws walls. A route would fill rooms.
    return bool(other.walls[1:-1, 1:-1].sum() > best.walls[1:-1, 1:-1].sum())


def _dark_or_light(tones: Tones, part: Box, request: Request) -> _View:
    """Take the darker colour as wall, unless only the lighter makes a maze."""
    dark = _view(tones, part, request)
    is_maze = dark.fit.grade >= ENCLOSED and is_joined(dark.fit.walls)
    is_on_dark = closure(tones.darkness >= BLOCK_INK) == 1
    if is_maze and not is_on_dark:
        return dark
    light = _view(colours.swapped(tones), part, request)
    walls = light.fit.walls
    least = OF_ROOMS if dark.fit.grade >= ENCLOSED and not is_on_dark else ENCLOSED
    if light.fit.grade < least or min(walls.shape) < 7 or not is_joined(walls):
        return dark
    # A light maze with a dark margin of one cell is also a dark maze with a corridor all round.
    darkness = tones.darkness.mean() / 255
    is_ringed = dark.fit.box.top == 0 and len(dark.fit.walls) <= len(walls) + 2
    is_both = is_maze and is_ringed and darkness < 0.7
    is_crowded = walls[1:-1, 1:-1].mean() > 0.6 and light.fit.openings is None
    if is_crowded or (is_both and (darkness < 0.45 or closure(walls) < 1)):
        return dark
    if is_both or (dark.fit.grade == EXPLAINED and light.fit.grade < OF_ROOMS):
        taken = msg("the light lines were taken as walls, since they enclose the rest")
        swap = legend_options([(tones.dark.symbol, "wall")])
        doubt = Doubt(taken, swap, "colours", is_inverse=True)
        return light._replace(fit=replace(light.fit, doubt=doubt))
    return light
