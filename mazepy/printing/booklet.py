"""A booklet: a fair set of mazes on numbered sheets, with their keys at the end.

In a fair set, the mazes all differ, and their routes have nearly the same length.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazepy.drawing.shapes import Figure
from mazepy.errors import MazeError
from mazepy.generators import GENERATORS, generate
from mazepy.generators.masks import TEXT_PREFIX, mask_of, mask_over
from mazepy.generators.randomness import Randomness
from mazepy.messages import msg, plural
from mazepy.printing.layout import Design, lay_out
from mazepy.printing.sheets import Exercise, PaperSheet, key, play_link, worksheet
from mazepy.rooms import AnyMaze, size_in_cells, tiling_of
from mazepy.search import solve

if TYPE_CHECKING:
    from mazepy.generators.masks import MaskSource

Sheets = tuple[list[PaperSheet], list[PaperSheet]]  # the pupils', and the keys

MOST_MAZES = 200
MOST_ROOMS = 100  # along a side; a room is then under 2 mm wide on paper
_SAMPLE = 40  # mazes, which show how long routes tend to be
_SAMPLE_SHARE = 0.2  # of the progress bar
_TRIES_FOR_EACH = 60  # mazes that may be generated for each one that is wanted
_SEEDS = 10**6
_MOST_ROOMS_IN_A_SMALL_KEY = 50  # along a side
_SHAPE_TITLES = {"circle": msg("Circle"), "heart": msg("Heart")}


class Difficulty(NamedTuple):
    title: str
    algorithm: str
    rank: float  # the share of its generator's mazes that have a shorter route


DIFFICULTIES = {
    "easy": Difficulty(msg("Easy"), "prim", 0.15),
    "medium": Difficulty(msg("Medium"), "growing-tree", 0.5),
    "hard": Difficulty(msg("Hard"), "backtracker", 0.8),
}


class SetRequest(NamedTuple):
    """What to make. The size is in rooms, and the generator defaults to the difficulty's own.

    A round maze has rings as its `rows`, and no `cols`.
    """

    rows: int
    cols: int | None
    mazes: int
    seed: int
    difficulty: str = "medium"
    algorithm: str | None = None
    mask: MaskSource | None = None
    tiling: str | None = None

    @property
    def rooms_across(self) -> int:
        """The number of rooms along the longer side."""
        return 2 * self.rows if self.cols is None else max(self.rows, self.cols)


class Puzzle(NamedTuple):
    """A maze of a set, the generator and seed that make it again, and its route's length."""

    maze: AnyMaze
    algorithm: str
    seed: int
    steps: int


def fair_set(
    request: SetRequest, progress: Callable[[float], object] = lambda share: None
) -> list[Puzzle]:
    """Generate mazes until enough have routes at most 10% longer than the difficulty's length.

    If that length is too rare, the nearest one that is common enough is taken.
    """
    check_request(request)
    candidates = _candidates(request)
    drawn: dict[AnyMaze, Puzzle] = {}
    lengths = []
    for puzzle in islice(candidates, _SAMPLE):
        drawn.setdefault(puzzle.maze, puzzle)
        lengths.append(puzzle.steps)
        progress(_SAMPLE_SHARE * len(lengths) / _SAMPLE)
    target = sorted(lengths)[int(DIFFICULTIES[request.difficulty].rank * _SAMPLE)]
    found = len(_from_length(target, drawn.values()))
    for puzzle in islice(candidates, _TRIES_FOR_EACH * request.mazes):
        if found >= request.mazes:
            break
        if drawn.setdefault(puzzle.maze, puzzle) is puzzle:
            found += len(_from_length(target, [puzzle]))
        progress(_SAMPLE_SHARE + (1 - _SAMPLE_SHARE) * found / request.mazes)
    most = 0
    for length in sorted({each.steps for each in drawn.values()}, key=lambda n: abs(n - target)):
        fair = _from_length(length, drawn.values())
        if len(fair) >= request.mazes:
            return fair[: request.mazes]
        most = max(most, len(fair))
    raise MazeError(
        plural(
            "only {count} maze of this size was found with a route of about one length; "
            "make the mazes larger, or ask for fewer",
            "only {count} different mazes of this size were found with routes of about one length; "
            "make the mazes larger, or ask for fewer",
            most,
        )
    )


def _candidates(request: SetRequest) -> Iterator[Puzzle]:
    rng, make = Randomness(request.seed), _maker(request)
    algorithm = request.algorithm or DIFFICULTIES[request.difficulty].algorithm
    while True:
        seed = rng.below(_SEEDS)
        maze = make(algorithm, seed=seed)
        yield Puzzle(maze, algorithm, seed, solve(maze, "bfs").steps or 0)


def _maker(request: SetRequest) -> Callable[..., AnyMaze]:
    """Return `generate` for the request's size and shape. The shape is fitted only once."""
    rows, cols, mask = request.rows, request.cols, request.mask
    if request.tiling is None and cols is not None:
        mask = None if mask is None else mask_of(mask, rows, cols)
        return partial(generate, *size_in_cells(rows, cols), mask=mask)
    if mask is not None and request.tiling is not None:
        mask = mask_over(mask, tiling_of(request.tiling, rows, cols))
    return partial(generate, rows, cols, mask=mask, tiling=request.tiling)


def _from_length(steps: int, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return [puzzle for puzzle in puzzles if 10 * steps <= 10 * puzzle.steps <= 11 * steps]


def check_request(request: SetRequest) -> None:
    if request.cols is None:
        if request.tiling == "round" and not 2 <= request.rows <= MOST_ROOMS // 2:
            problem = msg("a booklet's mazes have from 2 to {limit} rings", limit=MOST_ROOMS // 2)
            raise MazeError(problem)
    elif not (2 <= request.rows <= MOST_ROOMS and 2 <= request.cols <= MOST_ROOMS):
        raise MazeError(
            msg(
                "a booklet's mazes have from 2 to {limit} rooms each way, not {rows}x{cols}",
                limit=MOST_ROOMS,
                rows=request.rows,
                cols=request.cols,
            )
        )
    if not 1 <= request.mazes <= MOST_MAZES:
        raise MazeError(
            msg(
                "a booklet has from 1 to {limit} mazes, not {given}",
                limit=MOST_MAZES,
                given=request.mazes,
            )
        )


def booklet_sheets(request: SetRequest, puzzles: Sequence[Puzzle], base: str) -> Sheets:
    """Each QR code leads to the page at `base`.

    A sheet's footer tells how to make the set again, and a key's how to make its maze alone.
    """
    sheets, keys = [], []
    for number, puzzle in enumerate(puzzles, 1):
        task = Exercise(puzzle.maze, number=number, link=play_link(puzzle.maze, base))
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
        size=size_in_words(request.rows, request.cols, request.tiling),
        shape=_shape(request),
        difficulty=level,
        seed=request.seed,
    )


def size_in_words(rows: int, cols: int | None, tiling: str | None) -> str:
    if cols is None or tiling == "round":
        return plural("{count} ring", "{count} rings", rows)
    size = msg("{rows}×{cols} rooms", rows=rows, cols=cols)
    return (
        size if tiling in (None, "square") else msg("{size} ({tiling})", size=size, tiling=tiling)
    )


def _shape(request: SetRequest) -> str:
    mask = request.mask
    if mask is None:
        return _SHAPE_TITLES["circle"] if request.cols is None else msg("Rectangle")
    if isinstance(mask, str) and mask.startswith(TEXT_PREFIX):
        return mask
    if isinstance(mask, str | os.PathLike):
        return _SHAPE_TITLES.get(str(mask), Path(mask).name)
    return msg("A drawn shape")
