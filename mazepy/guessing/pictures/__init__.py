"""The maze in a picture's pixels, whoever decoded them.

Each view of a picture says which colours are walls. A view is cut into cells, and those are drawn
back and compared with it. Of the views that leave nothing over, the most like a maze is taken.
Each cell's colour or label is then its symbol, which a legend can name.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.own_png import read_own_pixels
from mazepy.formats.readers.pixels import Label, SourcePicture
from mazepy.formats.sources import check_pixels
from mazepy.formats.table import Ends, Leftover, Table, symbol_of
from mazepy.guessing.evidence import NEARLY_CLOSED
from mazepy.guessing.pictures import colours, fitting
from mazepy.guessing.pictures.colours import BLOCK_INK, GREEN, RED, Bytes, Colour, Mask, Tones
from mazepy.guessing.pictures.fitting import (
    ENCLOSED,
    EXPLAINED,
    FILLED,
    NO_FIT,
    NO_GRID,
    OF_ROOMS,
    Fit,
    shares,
)
from mazepy.guessing.pictures.outline import (
    FEWEST_CELLS,
    Box,
    bounds,
    busiest_part,
    closure,
    heavy,
    is_cut_out,
    is_joined,
)
from mazepy.guessing.request import Candidate, Doubt, ReadRequest, legend_options
from mazepy.guessing.vocabulary import MARKS, plain, rgb_of
from mazepy.maze import Cell, check_size
from mazepy.messages import msg

_FEW_TONES = 4  # so few that each pixel may be a cell, however large the open spaces
_LABELS = {"start": MARKS["start"] + "🐭🐁🚶🏃", "goal": MARKS["goal"] + "🧀🚩🎯🏆"}
_MOST_LABELS, _FEW_LABELS = 1000, 4  # texts in an SVG; a few inside the maze may be its ends
_MOST_SHADES = 3  # of green or of red, that are tried as a mark
_NEAR_CELLS = 4  # rows, and columns, in which a mark's cell is looked for
_MUCH_INK, _SOME_INK = 0.1, 0.05  # shares of all the ink: another maze, and walls of another colour
_CROWDED = 0.6  # the share of the inside that is too much wall
_GREY = 70, 190  # darkness that is neither wall nor floor
_FEW_CELLS = 0.05  # of them all
_SPECK, _LEAST_SPOT, _LARGEST_SPOT = 0.1, 0.02, 1.6  # of a cell's area, a room's area, its side


class _View(NamedTuple):
    tones: Tones  # in which the walls are dark
    fit: Fit
    part: Box  # of the whole picture


def picture_candidates(picture: SourcePicture, request: ReadRequest) -> list[Candidate]:
    rgba, width, height, labels, is_svg = picture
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
    candidate = _candidate_of(tones, fit, placed)
    is_flat = fit.pitch == 1 and len(set(tones.darkness.tobytes())) <= _FEW_TONES
    if request.format == "pixels" or is_flat:
        candidate.formats = "pixels", "picture"
    if is_svg:
        candidate.formats, candidate.table.kind = (*candidate.formats, "svg"), msg("SVG")
    box = fit.box.within(part)
    candidate.box = box.top, box.bottom, box.left, box.right
    if box != crop:
        candidate.table.notes.append(msg("what lies round the maze was cropped"))
    return [candidate]


def _has_another_maze(tones: Tones, fit: Fit) -> bool:
    rest = tones.darkness.copy()
    rest[fit.box.grown(2).slices] = 0
    is_much = rest.sum() > _MUCH_INK * tones.darkness.sum()
    return bool(is_much) and fitting.best_fit(tones._replace(darkness=rest)).grade == OF_ROOMS


def _best_view(pixels: Bytes, crop: Box, request: ReadRequest) -> _View:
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


def _view(tones: Tones, part: Box, request: ReadRequest) -> _View:
    fit = fitting.best_fit(tones, request.size, by_pixel=request.format == "pixels")
    return _View(tones, fit, part)


def _other_views(
    pixels: Bytes, first: _View, tones: Tones, request: ReadRequest
) -> Iterator[_View]:
    """Look again: with a further colour as wall, without grey, and at the busiest part alone."""
    ink, fit = tones.darkness >= BLOCK_INK, first.fit
    for index, colour in enumerate(tones.others[:2], 1):
        mask = tones.classes == index
        if np.count_nonzero(mask) <= _SOME_INK * np.count_nonzero(ink):
            continue
        if fit.grade < OF_ROOMS or not _is_route(mask, fit):
            yield _view(colours.with_walls_of(tones, [colour.rgb]), first.part, request)
    if black := colours.without_grey_lines(tones):
        view = _view(black, first.part, request)
        if view.fit.grade == OF_ROOMS and (fit.leftover or view.fit.pitch > fit.pitch):
            yield view
    is_all = np.count_nonzero(ink[fit.box.slices]) == np.count_nonzero(ink)
    is_all = is_all and not tones.coloured.any()
    is_settled = request.crop or fit.grade >= (EXPLAINED if is_all else OF_ROOMS)
    if not is_settled and (part := busiest_part(drawn := tones.drawn)):
        part = inner.within(part) if (inner := heavy(drawn[part.slices])) else part
        with suppress(MazeError):
            view = _dark_or_light(colours.separate(pixels[part.slices]), part, request)
            is_maze = (
                view.fit.grade >= ENCLOSED and min(view.fit.walls.shape) >= fitting.SMALLEST_SIDE
            )
            if is_maze and not is_cut_out(drawn, part, view.fit.pitch):
                yield view


def _is_route(mask: Mask, fit: Fit) -> bool:
    """Tell whether a colour lies in more rooms than the marks of two ends would."""
    return bool(np.count_nonzero(shares(mask, fit.lattice)[1::2, 1::2] > _SPECK) > 2)


def _is_better(other: Fit, best: Fit) -> bool:
    if not other.grade == best.grade == OF_ROOMS:
        return other.grade > best.grade
    if other.walls.shape != best.walls.shape:
        return other.pitch > best.pitch
    # A colour that shuts doors and fills no room draws walls. A route would fill rooms.
    return bool(other.walls[1:-1, 1:-1].sum() > best.walls[1:-1, 1:-1].sum())


def _dark_or_light(tones: Tones, part: Box, request: ReadRequest) -> _View:
    """Take the darker colour as wall, unless only the lighter makes a maze."""
    dark = _view(tones, part, request)
    grade = dark.fit.grade
    is_maze = grade == OF_ROOMS or (grade == ENCLOSED and is_joined(dark.fit.walls))
    is_on_dark = closure(tones.darkness >= BLOCK_INK) == 1
    if is_maze and not is_on_dark:
        return dark
    light = _view(colours.swapped(tones), part, request)
    walls = light.fit.walls
    least = OF_ROOMS if grade >= ENCLOSED and not is_on_dark else ENCLOSED
    if light.fit.grade < least or min(walls.shape) < FEWEST_CELLS or not is_joined(walls):
        return dark
    if walls[1:-1, 1:-1].mean() > _CROWDED and light.fit.openings is None:
        return dark
    # A light maze with a dark margin of one cell is also a dark maze with a corridor all round.
    is_both = is_maze and dark.fit.box.top == 0 and len(dark.fit.walls) <= len(walls) + 2
    if is_both or (grade == EXPLAINED and light.fit.grade < OF_ROOMS):
        taken = msg("the light lines were taken as walls, since they enclose the rest")
        swap = legend_options([(tones.dark.symbol, "wall")])
        doubt = Doubt(taken, swap, "colours", is_inverse=True)
        return light._replace(fit=replace(light.fit, doubt=doubt))
    return light


def _candidate_of(tones: Tones, fit: Fit, labels: list[Label]) -> Candidate:
    _, cols = check_size(*fit.walls.shape)
    codes = fit.walls.astype(np.uint8)
    table = Table(msg("picture"), cols, b"", [tones.light.symbol, tones.dark.symbol])
    candidate, table.notes = Candidate(table, ("picture",)), [fit.how]
    if fit.leftover is NO_GRID:
        candidate.objection = NO_GRID.text
    elif fit.leftover:
        table.leftovers.append(fit.leftover)
    candidate.doubts += [fit.doubt] if fit.doubt else []
    walls = {tones.dark.symbol}
    for index, colour in enumerate(tones.others, 1):
        if _add_colour(candidate, codes, fit, colour, tones.classes == index):
            walls.add(colour.symbol)
    ends = _add_ends(candidate, codes, tones, fit, labels)
    table.cells = codes.tobytes()
    table.fixed(walls, table.roles)
    _add_openings(candidate, fit, ends)
    if fit.grade < ENCLOSED and fit.walls.mean() > 1 / 2 and closure(fit.walls) < NEARLY_CLOSED:
        dark = msg("dark was taken as wall, though it is the commoner and encloses nothing")
        swap = legend_options([(tones.light.symbol, "wall")])
        candidate.doubts.append(Doubt(dark, swap, "colours", is_inverse=True))
    return candidate


def _add_colour(candidate: Candidate, codes: Bytes, fit: Fit, colour: Colour, mask: Mask) -> bool:
    """Name the cells that a third colour fills, or has a spot in. Tell whether it is a wall."""
    filled, symbols = shares(mask, fit.lattice) > FILLED, candidate.table.symbols
    is_blend = np.count_nonzero(mask) < _SPECK * mask.size / codes.size
    if not (colour.is_grey or is_blend or filled.any()) and (spot := _marked_cell(mask, fit)):
        filled[spot] = True
    is_wall, count = bool(filled.any() and fit.walls[filled].mean() > 1 / 2), filled.sum()
    is_between = colour.is_grey and 0 < count <= max(2, _FEW_CELLS * filled.size)
    is_between &= _GREY[0] < colour.darkness < _GREY[1]
    # A colour on more cells than the inner walls may be the walls, or else a search's trace.
    is_ample = not colour.is_grey and count > max((fit.walls & ~filled)[1:-1, 1:-1].sum(), 2)
    if is_between or (is_ample and not is_wall and fit.grade < OF_ROOMS):
        is_wall = colour.darkness >= BLOCK_INK
        text = msg("the cells of colour {colour} are neither dark nor light", colour=colour.symbol)
        other = legend_options([(colour.symbol, "floor" if is_wall else "wall")])
        candidate.doubts.append(Doubt(text, other, "colours"))
    else:
        filled &= fit.walls == is_wall
    codes[filled] = len(symbols)
    symbols.append(colour.symbol)
    return is_wall


def _add_ends(
    candidate: Candidate, codes: Bytes, tones: Tones, fit: Fit, labels: list[Label]
) -> dict[str, Cell]:
    """Mark the ends that are labelled, or else the green spot as start and the red as goal."""
    table, counts = candidate.table, np.bincount(codes.ravel(), minlength=2 + len(tones.others))
    in_colour = {
        c.symbol: n for c, n in zip(tones.others, counts[2:], strict=True) if not c.is_grey
    }
    texts = [(symbol_of(at.text), _cell_near(fit, at.y, at.x), at) for at in labels[:_MOST_LABELS]]
    labelled = {
        end: found[0]
        for end, marks in _LABELS.items()
        if len(found := [(s, at) for s, at, _ in texts if at and plain(s) in set(marks)]) == 1
    }
    marks = labelled if len(labelled) == 2 else dict(_spots(tones, fit)) | labelled
    for end, (symbol, cell) in marks.items():
        table.symbols += [symbol] * (symbol not in table.symbols)
        code = table.symbols.index(symbol)
        codes[codes == code], codes[cell], table.roles[symbol] = 0, code, end
    ends = {end: cell for end, (_, cell) in marks.items()}
    missing = [end for end in ("start", "goal") if end not in ends]
    spots = [symbol for symbol, n in in_colour.items() if n == 1 and symbol not in table.roles]
    box = fit.box
    inner = [s for s, _, at in texts if box.top < at.y < box.bottom and box.left < at.x < box.right]
    if missing and spots:
        doubt = msg("the coloured spots were taken as floor: only green and red mark ends")
        options = legend_options(zip(spots, missing, strict=False))
        candidate.doubts.append(Doubt(doubt, options, "ends"))
    elif missing and 0 < len([s for s in inner if s not in table.roles]) <= _FEW_LABELS:
        skipped = msg("the text in this SVG was skipped, and it may mark the ends")
        candidate.doubts.append(Doubt(skipped, about="ends"))
    elif not ends and (tones.hues == GREEN).any() and (tones.hues == RED).any():
        doubt = msg("the picture's green and red were taken as floor, not as the ends")
        candidate.doubts.append(Doubt(doubt, about="ends"))
    elif not missing and not labelled:
        # Programs that fill in the cells of their search often start from red.
        is_red_first = (np.array(ends["goal"]) <= ends["start"]).all()
        if is_red_first or any(2 < n < counts[0] + n // 2 for n in in_colour.values()):
            doubt = msg("green was taken as the start, but red may be")
            candidate.doubts.append(Doubt(doubt, "--swap-ends", "ends"))
    return ends


def _spots(tones: Tones, fit: Fit) -> Iterator[tuple[str, tuple[str, Cell]]]:
    """Yield each end that has a spot. A wider area in another shade of its hue is passed over."""
    for hue, end, plain_colour in ((GREEN, "start", "#00ff00"), (RED, "goal", "#ff0000")):
        if not (mask := tones.hues == hue).any():
            continue
        counts = np.bincount(tones.classes[mask], minlength=1)
        shades = [at for at in np.argsort(-counts).tolist() if counts[at]]
        for shade, spot in [*zip(shades[:1], [mask], strict=False)] + [
            (at, mask & (tones.classes == at)) for at in shades[:_MOST_SHADES]
        ]:
            if cell := _marked_cell(spot, fit):
                yield end, (tones.others[shade - 1].symbol if shade else plain_colour, cell)
                break


def _add_openings(candidate: Candidate, fit: Fit, ends: dict[str, Cell]) -> None:
    """The ends that a maze of any shape does not mark are the openings in its outer wall."""
    gaps = sorted(fit.openings or [])
    for row, col in ends.values():
        gaps.sort(key=lambda gap: -abs(gap[0] - row) - abs(gap[1] - col))
    if gaps and len(ends) < 2 <= len(gaps) + len(ends):
        start = None if "start" in ends else gaps[0]
        goal = None if "goal" in ends else gaps[0 if ends else -1]
        candidate.table.ends = [Ends((start, goal), msg("the openings in the outer wall"))]
        if len(gaps) > 2:
            several = msg("the outer wall has more than two openings")
            candidate.doubts.append(Doubt(several, about="ends"))


def _marked_cell(mark: Mask, fit: Fit) -> Cell | None:
    """Return the open cell nearest to a compact spot of colour."""
    box, room = bounds(mark), _room(fit)
    if box is None or np.count_nonzero(mark) < _LEAST_SPOT * room**2:
        return None
    if max(box.bottom - box.top, box.right - box.left) > _LARGEST_SPOT * room:
        # This is a line, which may end in a block of its own colour.
        filled = np.argwhere(shares(mark, fit.lattice) > FILLED)
        return (int(filled[0, 0]), int(filled[0, 1])) if len(filled) == 1 else None
    return _cell_near(fit, (box.top + box.bottom) / 2, (box.left + box.right) / 2)


def _cell_near(fit: Fit, y: float, x: float) -> Cell | None:
    """Return the open cell that holds a point, or else the nearest, unless that is far."""
    down, across = (
        np.maximum(cuts[:-1] - at, at - cuts[1:])
        for cuts, at in zip(fit.lattice, (y, x), strict=True)
    )
    distances = {
        (row, col): np.hypot(max(down[row], 0), max(across[col], 0))
        for row in down.argsort()[:_NEAR_CELLS].tolist()
        for col in across.argsort()[:_NEAR_CELLS].tolist()
        if not fit.walls[row, col]
    }
    cell = min(distances, key=distances.__getitem__, default=None)
    return cell if cell and distances[cell] < 2 * _room(fit) else None


def _room(fit: Fit) -> int:
    return int(max(np.diff(cuts).max() for cuts in fit.lattice))
