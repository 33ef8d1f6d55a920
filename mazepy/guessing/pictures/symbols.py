"""Giving each cell of a picture its colour or its label as a symbol, which a legend can name."""

from collections.abc import Iterator

import numpy as np

from mazepy.formats.readers.pictures.files import Label
from mazepy.formats.table import Ends, Table, symbol_of
from mazepy.guessing.candidate import Candidate, Doubt
from mazepy.guessing.pictures.colours import GREEN, RED, Bytes, Colour, Mask, Tones
from mazepy.guessing.pictures.fitting import ENCLOSED, NO_GRID, OF_ROOMS, Fit
from mazepy.guessing.pictures.framing import bounds
from mazepy.guessing.pictures.outline import closure
from mazepy.guessing.pictures.redrawing import FILLED, shares
from mazepy.guessing.request import legend_options
from mazepy.guessing.vocabulary import MARKS, plain
from mazepy.maze import Cell, check_size
from mazepy.messages import msg

_LABELS = {"start": MARKS["start"] + "🐭🐁🚶🏃", "goal": MARKS["goal"] + "🧀🚩🎯🏆"}


def candidate_of(tones: Tones, fit: Fit, labels: list[Label]) -> Candidate:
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
    if fit.grade < ENCLOSED and fit.walls.mean() > 0.5 and closure(fit.walls) < 0.85:
        dark = msg("dark was taken as wall, though it is the commoner and encloses nothing")
        swap = legend_options([(tones.light.symbol, "wall")])
        candidate.doubts.append(Doubt(dark, swap, "colours", is_inverse=True))
    return candidate


def _add_colour(candidate: Candidate, codes: Bytes, fit: Fit, colour: Colour, mask: Mask) -> bool:
    """Name the cells that a third colour fills, or has a spot in. Tell whether it is a wall."""
    filled, symbols = shares(mask, fit.lattice) > FILLED, candidate.table.symbols
    is_blend = np.count_nonzero(mask) < 0.1 * mask.size / codes.size
    if not (colour.is_grey or is_blend or filled.any()) and (spot := _marked_cell(mask, fit)):
        filled[spot] = True
    is_wall, count = bool(filled.any() and fit.walls[filled].mean() > 0.5), filled.sum()
    is_between = colour.is_grey and 0 < count <= max(2, 0.05 * filled.size)
    is_between &= 70 < colour.darkness < 190
    # A colour on more cells than the inner walls may be the walls, or else a search's trace.
    is_ample = not colour.is_grey and count > max((fit.walls & ~filled)[1:-1, 1:-1].sum(), 2)
    if is_between or (is_ample and not is_wall and fit.grade < OF_ROOMS):
        is_wall = colour.darkness >= 128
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
    texts = [(symbol_of(each.text), _cell_near(fit, each.y, each.x), each) for each in labels[:999]]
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
    elif missing and 0 < len([s for s in inner if s not in table.roles]) <= 4:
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
        mask = tones.hues == hue
        counts = np.bincount(tones.classes[mask], minlength=1)
        shades = [at for at in np.argsort(-counts).tolist() if counts[at]]
        for shade, spot in [*zip(shades[:1], [mask], strict=False)] + [
            (at, mask & (tones.classes == at)) for at in shades[:3]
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
    if box is None or np.count_nonzero(mark) < 0.02 * room**2:
        return None
    if max(box.bottom - box.top, box.right - box.left) > 1.6 * room:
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
        for row in down.argsort()[:4].tolist()
        for col in across.argsort()[:4].tolist()
        if not fit.walls[row, col]
    }
    cell = min(distances, key=distances.__getitem__, default=None)
    return cell if cell and distances[cell] < 2 * _room(fit) else None


def _room(fit: Fit) -> int:
    return int(max(np.diff(cuts).max() for cuts in fit.lattice))
