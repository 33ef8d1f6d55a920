"""A set of mazes as one print job: numbered sheets first, and their keys at the end."""

import os
from collections.abc import Sequence
from pathlib import Path

from mazepy.drawing.shapes import Figure
from mazepy.generators import GENERATORS
from mazepy.generators.masks import TEXT_PREFIX
from mazepy.messages import msg, plural
from mazepy.printing.layout import Design, lay_out
from mazepy.printing.sets import DIFFICULTIES, Puzzle, SetRequest
from mazepy.printing.sheets import Sheet, Task, key, play_link, worksheet

Sheets = tuple[list[Sheet], list[Sheet]]  # the pupils', and the keys

_MOST_ROOMS_IN_A_SMALL_KEY = 50  # along a side
_SHAPE_TITLES = {"circle": msg("Circle"), "heart": msg("Heart")}


def booklet_sheets(request: SetRequest, puzzles: Sequence[Puzzle], base: str) -> Sheets:
    """Each QR code leads to the page at `base`. That cannot show a tiling, so those get no code.

    A sheet's footer tells how to make the set again, and a key's how to make its maze alone.
    """
    sheets, keys = [], []
    for number, puzzle in enumerate(puzzles, 1):
        link = "" if request.tiling else play_link(puzzle.maze, base)
        task = Task(puzzle.maze, number=number, link=link)
        alone = msg(
            "To generate this maze alone: {generator}, seed {seed}",
            generator=GENERATORS[puzzle.algorithm].title,
            seed=puzzle.seed,
        )
        sheets.append(worksheet(task._replace(origin=_origin(request))))
        keys.append(key(task)._replace(origin=alone))
    return sheets, keys


def booklet_pages(
    request: SetRequest, sheets: Sheets, design: Design, per_page: int
) -> list[Figure]:
    """Keys are only read, so they can be smaller than the sheets."""
    is_large = request.rooms_across > _MOST_ROOMS_IN_A_SMALL_KEY
    small_keys = request.mazes if request.mazes <= 2 else 4
    keys_per_page = per_page if is_large else max(per_page, small_keys)
    return lay_out(sheets[0], design, per_page) + lay_out(sheets[1], design, keys_per_page)


def _origin(request: SetRequest) -> str:
    level = DIFFICULTIES[request.difficulty].title
    if request.algorithm:
        generator = GENERATORS[request.algorithm].title
        level = msg("{difficulty} · {generator}", difficulty=level, generator=generator)
    return msg(
        "{mazes} · {size} · {shape} · {difficulty} · set’s seed {seed}",
        mazes=plural("{count} maze", "{count} mazes", request.mazes),
        size=_size(request),
        shape=_shape(request),
        difficulty=level,
        seed=request.seed,
    )


def _size(request: SetRequest) -> str:
    if request.cols is None:
        return plural("{count} ring", "{count} rings", request.rows)
    size = msg("{rows}×{cols} rooms", rows=request.rows, cols=request.cols)
    return msg("{size} ({tiling})", size=size, tiling=request.tiling) if request.tiling else size


def _shape(request: SetRequest) -> str:
    mask = request.mask
    if mask is None:
        return _SHAPE_TITLES["circle"] if request.cols is None else msg("Rectangle")
    if isinstance(mask, str) and mask.startswith(TEXT_PREFIX):
        return mask
    if isinstance(mask, str | os.PathLike):
        return _SHAPE_TITLES.get(str(mask), Path(mask).name)
    return msg("A drawn shape")
