"""Giving each cell of a picture its colour as a symbol, so that a legend can name it."""

import numpy as np

from mazepy.formats.table import Table
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.pictures.colours import GREEN, RED, Bytes, Colour, Mask, Tones
from mazepy.guessing.pictures.fitting import Fit, closure
from mazepy.guessing.pictures.framing import bounds
from mazepy.guessing.pictures.lattice import sample_cells
from mazepy.guessing.request import legend_options
from mazepy.maze import Cell, check_size
from mazepy.messages import msg


def candidate_of(tones: Tones, fit: Fit, *, is_light: bool) -> Candidate:
    _, cols = check_size(*fit.walls.shape)
    floor, wall = (tones.dark, tones.light) if is_light else (tones.light, tones.dark)
    codes = fit.walls.astype(np.uint8)
    table = Table(msg("picture"), cols, b"", [floor.symbol, wall.symbol], notes=[fit.how])
    formats = ("pixels", "picture") if fit.is_by_pixel else ("picture",)
    candidate = Candidate(table, formats, objection=fit.objection)
    walls = {wall.symbol}
    for index, colour in enumerate(tones.others, 1):
        if _add_colour(candidate, codes, fit, colour, tones.classes == index):
            walls.add(colour.symbol)
    _add_marks(candidate, codes, tones, fit)
    table.cells = codes.tobytes()
    table.fixed(walls, table.roles)
    swap = legend_options([(floor.symbol, "wall")])
    if is_light:
        light = msg("the light lines were taken as walls, since they enclose the rest")
        candidate.doubts.append(Doubt(light, swap, "colours", is_inverse=True))
    elif fit.walls.mean() > 0.55 and closure(fit.walls) < 0.85:
        dark = msg("dark was taken as wall, though it is the commoner and encloses nothing")
        candidate.doubts.append(Doubt(dark, swap, "colours", is_inverse=True))
    candidate.doubts += [fit.doubt] if fit.doubt else []
    return candidate


def _add_colour(candidate: Candidate, codes: Bytes, fit: Fit, colour: Colour, mask: Mask) -> bool:
    """Name the cells that a third colour fills, or has a spot in. Tell whether it is a wall."""
    filled, symbols = sample_cells(mask, fit.lattice) > 6, candidate.table.symbols
    is_blend = np.count_nonzero(mask) < 0.1 * mask.size / codes.size
    if not (colour.is_grey or is_blend or filled.any()) and (spot := _marked_cell(mask, fit)):
        filled[spot] = True
    is_wall = bool(filled.any() and fit.walls[filled].mean() > 0.5)
    is_rare = 0 < np.count_nonzero(filled) <= max(2, 0.05 * filled.size)
    if colour.is_grey and is_rare and 70 < colour.darkness < 190:
        is_wall = colour.darkness >= 128
        grey = msg("the cells of colour {colour} are neither dark nor light", colour=colour.symbol)
        other = legend_options([(colour.symbol, "floor" if is_wall else "wall")])
        candidate.doubts.append(Doubt(grey, other, "colours"))
    else:
        filled &= fit.walls == is_wall
    codes[filled] = len(symbols)
    symbols.append(colour.symbol)
    return is_wall


def _add_marks(candidate: Candidate, codes: Bytes, tones: Tones, fit: Fit) -> None:
    """A green spot is the start, and a red one the goal."""
    table, hues = candidate.table, tones.hues
    for hue, end in ((GREEN, "start"), (RED, "goal")):
        if cell := _marked_cell(mask := hues == hue, fit):
            code = 1 + int(np.bincount(tones.classes[mask]).argmax())
            if code == 1:  # the spot is too mixed to have a colour of its own
                code = len(table.symbols)
                table.symbols.append("#00ff00" if hue == GREEN else "#ff0000")
            codes[codes == code], codes[cell] = 0, code
            table.roles[table.symbols[code]] = end
    counts = np.bincount(codes.ravel(), minlength=len(table.symbols))[2:]
    spots = [
        c.symbol for c, n in zip(tones.others, counts, strict=False) if n == 1 and not c.is_grey
    ]
    spots = [symbol for symbol in spots if symbol not in table.roles]
    missing = [end for end in ("start", "goal") if end not in table.roles.values()]
    if spots and missing:
        doubt = msg("the coloured spots were taken as floor: only green and red mark ends")
        candidate.doubts.append(
            Doubt(doubt, legend_options(zip(spots, missing, strict=False)), "ends")
        )
    elif not table.roles and (hues == GREEN).any() and (hues == RED).any():
        doubt = msg("the picture's green and red were taken as floor, not as the ends")
        candidate.doubts.append(Doubt(doubt, about="ends"))


def _marked_cell(mark: Mask, fit: Fit) -> Cell | None:
    """Return the open cell nearest to a compact spot of colour."""
    box = bounds(mark)
    if box is None:
        return None
    room = max(np.diff(cuts).max() for cuts in fit.lattice)
    height, width = box.bottom - box.top, box.right - box.left
    if max(height, width) > 1.6 * room:  # a line, which may end in a block of its own colour
        filled = np.argwhere(sample_cells(mark, fit.lattice) > 6)
        return (int(filled[0, 0]), int(filled[0, 1])) if len(filled) == 1 else None
    if np.count_nonzero(mark) < 0.02 * room**2:
        return None
    centres = [(cuts[:-1] + cuts[1:]) / 2 for cuts in fit.lattice]
    down = np.abs(centres[0] - (box.top + box.bottom) / 2)
    across = np.abs(centres[1] - (box.left + box.right) / 2)
    near = [
        (row, col) for row in down.argsort()[:3].tolist() for col in across.argsort()[:3].tolist()
    ]
    distances = {
        cell: np.hypot(down[cell[0]], across[cell[1]]) for cell in near if not fit.walls[cell]
    }
    cell = min(distances, key=distances.__getitem__, default=None)
    return cell if cell and distances[cell] < 2.5 * room else None
