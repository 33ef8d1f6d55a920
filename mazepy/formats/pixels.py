"""Finding the maze in a picture's pixels, whoever decoded them."""

import numpy as np

from mazepy.drawing.palette import GROUNDS, PALETTE, Layer
from mazepy.errors import MazeError
from mazepy.formats.colours import GREEN, RED, Bytes, Mask, Tones, separate
from mazepy.formats.draft import Draft
from mazepy.formats.fitting import BLOCK_INK, Fit, closure, fit_cells, wall_box, with_open_margin
from mazepy.formats.framing import bounds, has_light_walls
from mazepy.formats.lattice import sample_cells
from mazepy.formats.limits import check_pixels
from mazepy.formats.rooms import with_light_walls, without_grey_route
from mazepy.maze import Cell, check_size

_FORMAT = "picture"


def find_maze(rgba: bytes, width: int, height: int) -> Draft:
    check_pixels(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(f"a picture of {width} by {height} pixels needs {4 * width * height} bytes")
    pixels = np.frombuffer(rgba, np.uint8).reshape(height, width, 4)
    return _read_our_own(pixels) or _read_foreign(separate(pixels))


def _read_our_own(pixels: Bytes) -> Draft | None:
    """Return None unless the picture is exactly as the palette module describes."""
    words = pixels.view("<u4")[..., 0]
    palette = np.frombuffer(b"".join(colour + b"\xff" for colour in PALETTE), "<u4")
    margins = palette[Layer.MARGIN * GROUNDS :]
    size = int((words.diagonal() != words[0, 0]).argmax())
    if words[0, 0] not in margins or not size or len(words) % size or words.shape[1] % size:
        return None
    tiles = words[::size, ::size]
    if (tiles[-1] != tiles[0, 0]).any() or (tiles[:, -1] != tiles[0, 0]).any():
        return None
    order = np.argsort(palette).astype(np.uint8)
    inner = tiles[1:-1, 1:-1]
    indices = np.array([order[np.searchsorted(palette[order], row) % len(order)] for row in inner])
    if not inner.size or (palette[indices] != inner).any():
        return None
    layers = indices // GROUNDS
    starts, goals = (
        np.argwhere((layers == end) | (layers == Layer.BOTH_ENDS))[:2].tolist()
        for end in (Layer.START, Layer.GOAL)
    )
    if len(starts) != 1 or len(goals) != 1:
        return None
    draft = Draft("mazepy picture", *check_size(*inner.shape), (indices % GROUNDS).tobytes())
    draft.state_ends(tuple(starts[0]), tuple(goals[0]), "the green and red blocks")
    draft.diagonal = bool(words[0, 0] == margins[1])
    return draft


def _read_foreign(tones: Tones) -> Draft:
    darkness = tones.darkness
    is_light = has_light_walls((darkness >= BLOCK_INK) | tones.coloured)
    if is_light:
        darkness = np.where(tones.coloured, np.uint8(0), ~darkness)
    box = wall_box(darkness) or bounds((darkness >= BLOCK_INK) | tones.coloured)
    if box is None:
        raise MazeError("there is no maze in this picture: it has no walls")
    fit = fit_cells(darkness, box)
    if not is_light and (light := with_light_walls(tones, box, fit)):
        fit, is_light = light, True
    elif plain := without_grey_route(darkness, box, fit):
        fit = plain
    elif min(fit.walls.shape) < 3 or closure(fit.walls) < 0.75:
        fit = with_open_margin(fit, box, darkness.shape)
    draft = _draft(fit, is_light)
    if tuple(cuts[-1] - cuts[0] for cuts in fit.lattice) != darkness.shape:
        draft.notes.append("what lies round the maze was cropped")
    _take_marks(draft, tones, fit)
    return draft


def _draft(fit: Fit, is_light: bool) -> Draft:
    rows, cols = check_size(*fit.walls.shape)
    draft = Draft(_FORMAT, rows, cols, (~fit.walls).astype(np.uint8).tobytes())
    draft.notes += [f"{'light' if is_light else 'dark'} is wall", fit.how]
    if is_light:
        draft.wall_doubt = "the light lines were taken as walls, since they enclose the rest"
    elif fit.walls.mean() > 0.55 and closure(fit.walls) < 0.85:
        draft.wall_doubt = "dark was taken as wall, though it is the commoner and encloses nothing"
    if fit.unclear:
        draft.warnings.append(
            f"{fit.unclear:,} of the cells may be misread: compare the maze with the picture"
        )
    if fit.doubt:
        draft.warnings.append(fit.doubt)
    return draft


def _take_marks(draft: Draft, tones: Tones, fit: Fit) -> None:
    hues = tones.hues
    draft.ends_from = "the green and red marks"
    for hue, ends in ((GREEN, draft.starts), (RED, draft.goals)):
        if cell := _marked_cell(hues == hue, fit):
            ends.append(cell)
    if draft.starts or draft.goals:
        return
    if (hues == GREEN).any() and (hues == RED).any():
        draft.ends_doubt = "the picture's green and red were taken as floor, not as the ends"
    elif 1 <= np.count_nonzero(sample_cells(tones.coloured, fit.lattice) > 6) <= 2:
        draft.ends_doubt = "the coloured spots were taken as floor: only green and red mark ends"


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
