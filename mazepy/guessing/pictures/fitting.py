"""Finding the grid that explains a picture's ink, among the ways to frame it and to cut it.

Each grid is checked by drawing its cells back. A *stray* is a cell whose ink is neither a wall
nor a label on the floor. A grid with strays leaves something over.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.formats.table import Leftover
from mazepy.guessing.pictures import lattice, outline
from mazepy.guessing.pictures.colours import (
    BLOCK_INK,
    FAINT_INK,
    FULL_INK,
    LINE_INK,
    Bytes,
    Mask,
    Tones,
)
from mazepy.guessing.pictures.lattice import Cuts, Lattice, even_cuts, line_cuts, stroke_width
from mazepy.guessing.pictures.outline import Box, beside, boxes, is_cut_out
from mazepy.guessing.request import Doubt
from mazepy.maze import MAX_SIDE, Cell, check_size
from mazepy.messages import Message, msg

Shares = NDArray[np.float32]  # one for each cell, from 0 to 1
Drawn = tuple[Mask, Mask, Lattice]  # the walls, the strays, and the lattice that they lie on

_MOST_ON_FLOOR, FILLED, _RIGHT_ACROSS, _SOLID = 0.45, 0.7, 0.85, 0.95  # shares of a cell
_SMALLEST_LABELLED = 12  # pixels; a smaller cell has no room for anything but its colour
LEFT_OVER, EXPLAINED, ENCLOSED, OF_ROOMS = range(4)  # the grades of a fit, from worst to best
NO_GRID = Leftover(
    msg("there seems to be no maze in this picture: it must be an upright grid of blocks or lines")
)
_BEYOND = Leftover(msg("the drawing goes on beyond the grid that was found in it"))
_NEAR_MISS = 0.05  # of the cells: a grid that leaves more unexplained is not the picture's own
_MOST_GREYS = 4  # between wall and floor; more make a shaded picture, and no grid of blocks
_GREYS, _SOME_GREY = np.linspace(64, 192, 9), 0.02  # their ranges, and a share of the cells
_PIXELS_TRIED = 30_000_000  # in all the boxes of a picture together
_COARSER, _FINER = 1.3, 1.5  # by the size of the cells, and by their number
_FEW_CELLS, _HUGE_CELL = 20, 40  # so few cells of so many pixels are a sign or a logo
_SMALL_CELL = 6  # pixels; a grid of smaller ones nearly fits anything
_MOST_MARKED = 200  # strays that the preview shows
_THINNEST_BLOCK = 3  # fine cells: a line, and floor on both sides of it
_SMOOTHED_RULE, _FEWEST_RULED = 0.8, 5  # the share of such a line that shows; squares
SMALLEST_SIDE = 5  # cells; a smaller grid has hardly any inside
_COLOURED_CELLS = 3  # more than marks would fill
_WHOLE_CELLS = 0.15  # of a cell, by which a margin may miss a whole number of them
# When each pixel may be a cell.
_TINY_PICTURE, _SMALL_PICTURE, _WALLED = 32, 128, 0.9  # pixels on a side; share of the border
_DETAILED, _WIDEST_CORRIDOR = 0.1, 6  # the share of the pixels that are edges; pixels
_TILES, _SMALLEST_TILE, _PLAINEST_TILE = 6, 100, 0.25  # on a side; pixels; of the usual detail
_GREY, _BLURRED = 60, 0.03  # darkness away from both colours, and the share of such pixels
# Drawing back.
_EDGE = 6  # this part of a cell is left out on each side
_DOOR_END, _DOOR_TIP, _SLACK, _CELL_EDGE = 5, 10, 8, 20  # the same, of a door and of a room
_THIN_STROKE = 0.3  # the share of a cell that a slanted line may cover
_WALLS_A_ROOM = 0.25  # fewer free walls than this are no maze of lines


@dataclass(frozen=True)
class Fit:
    walls: Mask
    lattice: Lattice
    how: Message
    leftover: Leftover | None = None
    doubt: Doubt | None = None
    openings: list[Cell] | None = None  # those of an outer wall that is no rectangle

    @property
    def box(self) -> Box:
        ys, xs = self.lattice
        return Box(int(ys[0]), int(ys[-1]), int(xs[0]), int(xs[-1]))

    @property
    def pitch(self) -> float:
        return (self.box.bottom - self.box.top) / len(self.walls)

    @cached_property
    def grade(self) -> int:
        if self.leftover or outline.is_of_rooms(self.walls):
            return LEFT_OVER if self.leftover else OF_ROOMS
        is_enclosed = self.openings is not None or outline.has_outer_wall(self.walls)
        return ENCLOSED if is_enclosed else EXPLAINED

    def moved(self, box: Box) -> "Fit":
        return replace(self, lattice=(self.lattice[0] + box.top, self.lattice[1] + box.left))


NO_FIT = Fit(np.zeros((1, 1), bool), (np.arange(2), np.arange(2)), NO_GRID.text, NO_GRID)


def best_fit(tones: Tones, size: tuple[int, int] | None = None, *, by_pixel: bool = False) -> Fit:
    """Return the first fit that explains the picture, or else the one that comes nearest."""
    best, tried = NO_FIT, set[Box]()
    for box in boxes(tones.darkness, tones.coloured):
        if box in tried or len(tried) > max(_PIXELS_TRIED // tones.darkness.size, 2):
            continue
        tried.add(box)
        darkness, coloured = tones.darkness[box.slices], tones.coloured[box.slices]
        fit = None if by_pixel else _fit_cells(darkness, coloured, size)
        if not fit and (max(darkness.shape) > MAX_SIDE or size not in (None, darkness.shape)):
            continue
        fit = (fit if size else _without_solid_margin(fit)) if fit else _fit_pixels(darkness)
        fit = _in_picture(fit.moved(box), tones)
        if coarser := _drawn_over(fit):
            return coarser
        if best.leftover:
            is_nearer = fit.leftover and fit.leftover.cells and not best.leftover.cells
            best = fit if best is NO_FIT or not fit.leftover or is_nearer else best
        elif fit.grade >= ENCLOSED:
            # A caption or a dark margin may lie on the grid, or on a finer one, by chance.
            is_plainer = fit.pitch > _COARSER * best.pitch or fit.grade > best.grade == ENCLOSED
            best = fit if is_plainer else best
        if best.grade == OF_ROOMS or (best.grade == ENCLOSED and best.openings):
            break
    return best


def fit_size(darkness: Bytes, box: Box, size: tuple[int, int]) -> Fit:
    """Cut the box into so many rows and columns, in the way that is most like the picture."""
    ink = darkness[box.slices] >= BLOCK_INK
    rows, cols = check_size(*size)
    if rows > ink.shape[0] or cols > ink.shape[1]:
        raise MazeError(msg("the picture has fewer pixels than that many cells"))
    lattices = [(even_cuts(ink.shape[0], rows), even_cuts(ink.shape[1], cols))]
    if rows % 2 and cols % 2 and min(rows, cols) > 1:
        stroke = stroke_width(ink)
        lattices += [(line_cuts(ink.shape[0], rows, stroke), line_cuts(ink.shape[1], cols, stroke))]
    lattices = [each for each in lattices if min(np.diff(cuts).min() for cuts in each) > 0]

    def errors(fit: Fit) -> int:
        ys, xs = map(np.diff, fit.lattice)
        return int(np.count_nonzero(fit.walls.repeat(ys, 0).repeat(xs, 1) != ink))

    how = msg("the size is as given")
    fits = [Fit(shares(ink, each) > 1 / 2, each, how) for each in lattices]
    return min(fits, key=errors).moved(box)


def _fit_cells(darkness: Bytes, coloured: Mask, size: tuple[int, int] | None) -> Fit | None:
    """Return the coarsest grid that leaves nothing over, or else one that leaves little."""
    near: Fit | None = None
    for walls, stray, cuts in filter(None, _grids(darkness, coloured)):
        is_sign = walls.size < _FEW_CELLS and max(darkness.shape) > _HUGE_CELL * max(walls.shape)
        is_too_fine = near and walls.size > _FINER * near.walls.size  # it would explain any blot
        if is_sign or is_too_fine or size not in (None, walls.shape):
            continue
        widths = np.diff(cuts[1])
        how = msg("each block of {side:.3g} pixels is a cell", side=float(widths.mean()))
        is_even = np.ptp(widths) <= 1
        fit = Fit(walls, cuts, how if is_even else msg("each thin line and each room is a cell"))
        if not stray.any():
            return fit
        is_near = stray.mean() <= _NEAR_MISS or (is_even and fit.grade == OF_ROOMS)
        is_chance = widths.max() < _SMALL_CELL or min(walls.shape) < outline.FEWEST_CELLS
        if is_near and not near and not is_chance:
            near = replace(fit, leftover=_strays(stray))
    return near


def _without_solid_margin(fit: Fit) -> Fit:
    """Keep one wall round the floor, where a dark margin happens to lie on the grid."""
    floor = outline.bounds(~fit.walls)
    if fit.leftover or not floor or min(floor.margins(fit.walls.shape)) <= 1:
        return fit
    (top, bottom, left, right), (ys, xs) = floor.grown(1), fit.lattice
    cuts = ys[top : bottom + 1], xs[left : right + 1]
    return replace(fit, walls=fit.walls[top:bottom, left:right], lattice=cuts)


def _strays(stray: Mask) -> Leftover:
    cells = tuple((row, col) for row, col in np.argwhere(stray)[:_MOST_MARKED].tolist())
    return Leftover(msg("what is drawn at {cell} is neither wall nor floor", cell=cells[0]), cells)


def _drawn_over(fit: Fit) -> Fit | None:
    """Find a maze of larger blocks with a line on its floor, which a fine grid takes for walls."""
    (rows, cols), (ys, xs) = fit.walls.shape, fit.lattice
    for side in range(_THINNEST_BLOCK, gcd(rows, cols) + 1):
        if rows % side == cols % side == 0:
            blocks = fit.walls.reshape(rows // side, side, cols // side, side)
            walls = np.asarray(blocks.all(axis=(1, 3)))
            if outline.is_of_rooms(walls) and (stray := blocks.any(axis=(1, 3)) & ~walls).any():
                return Fit(walls, (ys[::side], xs[::side]), fit.how, _strays(stray))
    return None


def _grids(darkness: Bytes, coloured: Mask) -> Iterator[Drawn | None]:
    """Try thin lines, then ruled squares, then equal blocks."""
    ink, faint = darkness >= BLOCK_INK, darkness >= LINE_INK
    full = darkness >= FULL_INK
    tried = [(faint, True), *([] if np.array_equal(faint, full) else [(full, True)]), (~ink, False)]
    for lines, are_walls in tried:
        for cuts in lattice.thin_lattices(lines):
            yield _as_lines(lines, coloured, cuts, are_walls=are_walls)
    if ruled := lattice.ruled_lattice(faint, widest=len(faint)):
        yield _as_blocks(ink, coloured, ruled)
        return  # a finer grid would take the ruled lines for walls
    if ruled := lattice.ruled_lattice(~ink):
        yield _as_blocks(ink, coloured, ruled)
    for cuts in lattice.block_lattices(ink):
        middles = darkness[np.ix_(*((each[:-1] + each[1:]) // 2 for each in cuts))]
        greys = np.histogram(middles, _GREYS)[0]
        if np.count_nonzero(greys > _SOME_GREY * middles.size) <= _MOST_GREYS:
            yield _as_blocks(ink, coloured, cuts)
    smoothed = (darkness > FAINT_INK) & (~darkness > FAINT_INK)
    ruled = lattice.ruled_lattice(smoothed, coverage=_SMOOTHED_RULE)
    if ruled and min(map(len, ruled)) > _FEWEST_RULED:
        yield _as_blocks(ink, coloured, ruled)


def _fit_pixels(darkness: Bytes) -> Fit:
    """Make each pixel a cell. That is right only for a sharp picture with detail all over it."""
    ink = darkness >= BLOCK_INK
    edges = np.diff(ink, axis=0, prepend=ink[:1]) | np.diff(ink, axis=1, prepend=ink[:, :1])
    tiles = [t for band in np.array_split(edges, _TILES) for t in np.array_split(band, _TILES, 1)]
    least = _PLAINEST_TILE * edges.mean()
    is_fine = max(ink.shape) <= _TINY_PICTURE or (
        edges.mean() > _DETAILED
        and stroke_width(~ink) <= _WIDEST_CORRIDOR
        and all(tile.mean() > least for tile in tiles if tile.size >= _SMALLEST_TILE)
    )
    is_walled = 2 < min(ink.shape) <= max(ink.shape) <= _SMALL_PICTURE
    is_walled = is_walled and outline.closure(ink) > _WALLED
    is_sharp = ((darkness > _GREY) & (~darkness > _GREY)).mean() <= _BLURRED
    leftover = None if is_sharp and (is_fine or is_walled) else NO_GRID
    cuts = np.arange(ink.shape[0] + 1), np.arange(ink.shape[1] + 1)
    return Fit(ink, cuts, msg("each pixel is a cell"), leftover)


def _in_picture(fit: Fit, tones: Tones) -> Fit:
    """Check what lies round a grid. With no outer wall, any solid mark there may be more maze."""
    walls, ink = fit.walls, tones.darkness >= LINE_INK
    is_bare = not walls[1:-1, 1:-1].any() and min(walls.shape) >= SMALLEST_SIDE
    is_in_colour = is_bare and shares(tones.coloured, fit.lattice).sum() > _COLOURED_CELLS
    if fit.leftover is NO_GRID or walls.all() or not walls.any() or is_in_colour:
        return replace(fit, leftover=NO_GRID)
    if is_cut_out(ink, fit.box, fit.pitch):
        return replace(fit, leftover=_BEYOND)
    if shape := outline.shaped(walls):
        return replace(fit, walls=shape.walls, openings=shape.openings)
    if fit.grade != EXPLAINED:
        return fit
    rest = ink | tones.coloured
    fringed = fit.box.grown(int(fit.pitch > 2)).slices
    ink[fringed] = rest[fringed] = False
    is_open = min(walls.shape) <= 2 or outline.closure(walls) < outline.CLOSED
    if is_open and not ink.any() and (wider := _with_open_margin(fit, ink.shape)):
        return wider
    # A caption is drawn in strokes of less than half a cell.
    tile = max(min(np.diff(cuts).min() for cuts in fit.lattice) // 2, 1)
    rows, cols = (length // tile for length in rest.shape)
    tiles = rest[: rows * tile, : cols * tile].reshape(rows, tile, cols, tile)
    return replace(fit, leftover=_BEYOND) if tiles.all(axis=(1, 3)).any() else fit


def _with_open_margin(fit: Fit, shape: tuple[int, ...]) -> Fit | None:
    """Give a maze with no outer wall the open cells that reach to the picture's edge."""
    (rows, cols), box = fit.walls.shape, fit.box
    pitches = [(box.bottom - box.top) / rows] * 2 + [(box.right - box.left) / cols] * 2
    counts = np.array(box.margins(shape)) / pitches
    top, bottom, left, right = counts.round().astype(int).tolist()
    is_even = max(np.ptp(np.diff(cuts)) for cuts in fit.lattice) <= 2
    is_whole = is_even and np.abs(counts - counts.round()).max() <= _WHOLE_CELLS
    if not is_whole or max(top + rows + bottom, left + cols + right) > MAX_SIDE:
        return None
    walls = np.pad(fit.walls, ((top, bottom), (left, right)))
    ys, xs = map(even_cuts, shape, walls.shape)
    taken = msg("the blank margin was taken as open cells")
    doubt = Doubt(taken, f"--format picture:{rows}x{cols}") if counts.round().all() else None
    return replace(fit, walls=walls, lattice=(ys, xs), doubt=doubt)


def _as_blocks(ink: Mask, coloured: Mask, lattice: Lattice) -> Drawn:
    share = shares(ink, lattice)
    walls = share > _MOST_ON_FLOOR
    covered = shares(ink | coloured, lattice) if coloured.any() else share  # a colour may hide ink
    stray = np.where(walls, covered < FILLED, _crossed(ink, lattice, share))
    for side in np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1]:
        stray[side] |= (share[side] > 0) & ~walls[side].any()  # a caption, and no row of cells
    for axis in 0, 1:  # A line between two floor cells is a wall, unless most of them have one.
        cuts, others = lattice[axis][1:-1], lattice[1 - axis]
        line, floor = ink.swapaxes(0, axis), ~walls.swapaxes(0, axis)
        is_drawn = (line[cuts - 1] | line[cuts])[:, (others[:-1] + others[1:]) // 2]
        is_way = floor[:-1] & floor[1:]
        if (is_drawn & is_way).sum() < is_way.sum() / 2:
            stray.swapaxes(0, axis)[1:] |= is_drawn & is_way
    return walls, stray, lattice


def _as_lines(ink: Mask, coloured: Mask, lattice: Lattice, *, are_walls: bool) -> Drawn | None:
    """Thin lines are the walls between rooms, or else the corridors between thick walls."""
    in_row, in_col = (
        np.arange(len(sizes)) % 2 != (sizes[::2].min() < sizes[1::2].min())
        for sizes in map(np.diff, lattice)
    )
    posts, rooms = np.outer(in_row, in_col), np.outer(~in_row, ~in_col)

    def along(mask: Mask, part: int) -> Shares:
        """Return how much of each door's length is drawn, leaving out this part at each end."""
        ys, xs = (1 + np.diff(cuts) // part for cuts in lattice)
        slack = -min(int(np.diff(lattice[0]).max()) // _SLACK, 2)  # a line may be misplaced
        across = _reach(mask.T, lattice[::-1], (xs, slack)).T
        return np.where(in_col, _reach(mask, lattice, (ys, slack)), across)

    doors, share = ~posts & ~rooms, shares(ink, lattice)
    crossed = _crossed(ink, lattice, share)
    solid = rooms & crossed & (share > _SOLID)
    shut = doors & (along(ink, _DOOR_END) > _MOST_ON_FLOOR)
    stray = (rooms & crossed & ~solid) | (shut & (along(ink | coloured, _DOOR_TIP) < _RIGHT_ACROSS))
    # Only a maze with many walls of its own may have solid rooms, labels or strays.
    free = (shut & ~beside(solid))[1:-1, 1:-1].sum()
    is_plain = not (stray | (rooms & (share > 0)) | (doors & ~shut & (share > 0))).any()
    is_sparse = free < _WALLS_A_ROOM * (rooms & ~solid).sum() and not is_plain
    is_hall = not free and outline.closure(shut | posts) == 1
    is_broken_up = solid.any() and not outline.is_joined(shut | solid | posts)
    if is_sparse or is_hall or is_broken_up or shut[doors].mean() > _SOLID:
        return None  # these are rather the edges of blocks, or squared paper
    if not are_walls:
        walls = ~(shut | (posts & (share > 1 / 2)))
        return None if in_row[0] or in_col[0] or solid.any() else (walls, stray, lattice)
    gaps = doors & (~shut | stray)
    gaps[1:-1, 1:-1] = False
    if gaps.sum() <= 2:  # An arrow may point through an opening, and into the room behind it.
        shut, stray = shut & ~gaps, stray & ~gaps & ~beside(gaps)
    if outline.has_line_through_rooms(shut):
        stray[2::4, 2::4] = beside(shut)[2::4, 2::4]
    walls = shut | solid | posts  # a post is drawn only where a wall meets it
    # At the tip of a shape, the outermost line may be all opening, and so not drawn.
    pads = [(int(not each[0]), int(not each[-1])) for each in (in_row, in_col)]
    if np.any(pads) and outline.shaped(whole := np.pad(walls, pads, "edge")):
        ys, xs = (np.pad(cuts, pad, "edge") for cuts, pad in zip(lattice, pads, strict=True))
        return whole, np.pad(stray, pads), (ys, xs)
    return walls, stray, lattice


def _crossed(ink: Mask, lattice: Lattice, share: Shares) -> Mask:
    """Tell the cells that ink runs right across, as a wall would and a label would not."""
    sizes = np.diff(lattice[0]), np.diff(lattice[1])
    is_large = np.minimum.outer(*sizes) >= _SMALLEST_LABELLED
    if not is_large.any():
        return share > FILLED
    ys, xs = (2 + each // _CELL_EDGE for each in sizes)
    down, across = _reach(ink, lattice, (0, xs)), _reach(ink.T, lattice[::-1], (0, ys)).T
    is_crossed = np.maximum(down, across) > _RIGHT_ACROSS
    if (is_thin := (share > 0) & (share < _THIN_STROKE)).any():
        slant = _reach(ink, lattice, (ys, xs)) * _reach(ink.T, lattice[::-1], (xs, ys)).T
        is_crossed |= is_thin & (slant == 1)
    return np.where(is_large, is_crossed, share > FILLED)


def shares(ink: Mask, lattice: Lattice) -> Shares:
    """Return how much of each cell is ink, leaving out its edges, which may waver."""
    if all((np.diff(cuts) == 1).all() for cuts in lattice):  # each pixel is a cell
        return ink[tuple(slice(cuts[0], cuts[-1]) for cuts in lattice)].astype(np.float32)
    (ys, heights), (xs, widths) = (
        _middles(cuts, (np.diff(cuts) + _EDGE // 2) // _EDGE) for cuts in lattice
    )
    return np.divide(_sums(_sums(ink, xs).T, ys).T, np.outer(heights, widths), dtype=np.float32)


def _reach(ink: Mask, lattice: Lattice, insets: tuple[Cuts | int, Cuts | int]) -> Shares:
    """Return how many of each cell's rows have any ink, as a share. The insets are left out."""
    (ys, heights), (xs, _) = map(_middles, lattice, insets)
    return np.divide(_sums(_sums(ink, xs).T > 0, ys).T, heights[:, None], dtype=np.float32)


def _middles(cuts: Cuts, inset: Cuts | int) -> tuple[Cuts, Cuts]:
    """Return where each cell's middle starts and ends, by turns, and the middles' lengths."""
    sizes = np.diff(cuts)
    inset = np.minimum(inset, (sizes - 1).clip(0) // 2)
    edges = np.stack([cuts[:-1] + inset, cuts[1:] - inset], axis=1).ravel().clip(0, cuts[-1])
    return edges, np.maximum(sizes - 2 * inset, 1)


def _sums(values: NDArray[np.generic], edges: Cuts) -> NDArray[np.int32]:
    """Add up each row between the first two edges, between the next two, and so on."""
    padded = np.zeros((len(values), values.shape[1] + 1), values.dtype)  # an edge may be at the end
    padded[:, :-1] = values
    return np.asarray(np.add.reduceat(padded, edges, axis=1, dtype=np.int32)[:, ::2])
