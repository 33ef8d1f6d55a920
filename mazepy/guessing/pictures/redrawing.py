"""The check of every reading: draw each cell back, and see whether the picture agrees.

Each function that takes a lattice returns its walls, and its strays: the cells whose ink is
neither a wall nor a label on the floor. A colour may hide a part of a wall.
"""

import numpy as np
from numpy.typing import NDArray

from mazepy.guessing.pictures import outline
from mazepy.guessing.pictures.colours import Mask
from mazepy.guessing.pictures.lattice import Cuts, Lattice
from mazepy.guessing.pictures.outline import beside

Shares = NDArray[np.float32]  # one for each cell, from 0 to 1
Drawn = tuple[Mask, Mask, Lattice]  # the walls, the strays, and the lattice that they lie on

_MOST_ON_FLOOR, FILLED, _RIGHT_ACROSS, _SOLID = 0.45, 0.7, 0.85, 0.95  # shares of a cell
_SMALLEST_LABELLED = 12  # pixels; a smaller cell has no room for anything but its colour


def blocks(ink: Mask, coloured: Mask, lattice: Lattice) -> Drawn:
    share = shares(ink, lattice)
    walls = share > _MOST_ON_FLOOR
    stray = np.where(walls, shares(ink | coloured, lattice) < FILLED, _crossed(ink, lattice))
    for side in np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1]:
        stray[side] |= (share[side] > 0) & ~walls[side].any()  # a caption, and no row of cells
    for axis in 0, 1:  # A line between two floor cells is a wall, unless most of them have one.
        cuts, others = lattice[axis][1:-1], lattice[1 - axis]
        line, floor = ink.swapaxes(0, axis), ~walls.swapaxes(0, axis)
        is_drawn = (line[cuts - 1] | line[cuts])[:, (others[:-1] + others[1:]) // 2]
        is_way = floor[:-1] & floor[1:]
        if (is_drawn & is_way).sum() < 0.5 * is_way.sum():
            stray.swapaxes(0, axis)[1:] |= is_drawn & is_way
    return walls, stray, lattice


def lines(ink: Mask, coloured: Mask, lattice: Lattice, *, are_walls: bool) -> Drawn | None:
    """Thin lines are the walls between rooms, or else the corridors between thick walls."""
    in_row, in_col = (
        np.arange(len(sizes)) % 2 != (sizes[::2].min() < sizes[1::2].min())
        for sizes in map(np.diff, lattice)
    )
    posts, rooms = np.outer(in_row, in_col), np.outer(~in_row, ~in_col)

    def along(mask: Mask, part: int) -> Shares:
        """Return how much of each door's length is drawn, leaving out this part at each end."""
        ys, xs = (1 + np.diff(cuts) // part for cuts in lattice)
        slack = -min(int(np.diff(lattice[0]).max()) // 8, 2)  # a line may be a little out of place
        across = _reach(mask.T, lattice[::-1], (xs, slack)).T
        return np.where(in_col, _reach(mask, lattice, (ys, slack)), across)

    doors, crossed, share = ~posts & ~rooms, _crossed(ink, lattice), shares(ink, lattice)
    solid, shut = rooms & crossed & (share > _SOLID), doors & (along(ink, 5) > _MOST_ON_FLOOR)
    stray = (rooms & crossed & ~solid) | (shut & (along(ink | coloured, 10) < _RIGHT_ACROSS))
    # Only a maze with many walls of its own may have solid rooms, labels or strays.
    free = (shut & ~beside(solid))[1:-1, 1:-1].sum()
    is_plain = not (stray | (rooms & (share > 0)) | (doors & ~shut & (share > 0))).any()
    is_sparse = free < (rooms & ~solid).sum() / 4 and not is_plain
    is_hall = not free and outline.closure(shut | posts) == 1
    is_broken_up = solid.any() and not outline.is_joined(shut | solid | posts)
    if is_sparse or is_hall or is_broken_up or shut[doors].mean() > _SOLID:
        return None  # these are rather the edges of blocks, or squared paper
    if not are_walls:
        walls = ~(shut | (posts & (share > 0.5)))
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


def _crossed(ink: Mask, lattice: Lattice) -> Mask:
    """Tell the cells that ink runs right across, as a wall would and a label would not."""
    sizes, share = (np.diff(lattice[0]), np.diff(lattice[1])), shares(ink, lattice)
    ys, xs = (2 + each // 20 for each in sizes)
    down, across = _reach(ink, lattice, (0, xs)), _reach(ink.T, lattice[::-1], (0, ys)).T
    slant = _reach(ink, lattice, (ys, xs)) * _reach(ink.T, lattice[::-1], (xs, ys)).T
    is_crossed = (np.maximum(down, across) > _RIGHT_ACROSS) | ((slant == 1) & (share < 0.3))
    return np.where(np.minimum.outer(*sizes) >= _SMALLEST_LABELLED, is_crossed, share > FILLED)


def shares(ink: Mask, lattice: Lattice) -> Shares:
    """Return how much of each cell is ink, leaving out its edges, which may waver."""
    if all((np.diff(cuts) == 1).all() for cuts in lattice):  # each pixel is a cell
        return ink[tuple(slice(cuts[0], cuts[-1]) for cuts in lattice)].astype(np.float32)
    (ys, heights), (xs, widths) = (_middles(cuts, (np.diff(cuts) + 3) // 6) for cuts in lattice)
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
    padded = np.pad(values, ((0, 0), (0, 1)))  # so that an edge may lie past the last column
    return np.asarray(np.add.reduceat(padded, edges, axis=1, dtype=np.int32)[:, ::2])
