"""Many mazes, of any sizes, in one NumPy `.npz` file.

It holds `mazepy`, the format's version, and for n mazes `shapes` (n, 2), `starts` (n, 2), `goals`
(n, 2), `diagonal` (n) and `cells`: the bytes of every maze, one maze after another.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from typing import Any

from mazepy.errors import MazeError, message_of
from mazepy.files import check_path, check_writable, reason, write_atomically
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import check_blocks

VERSION = 1
MOST_BYTES = 2**30  # of all the arrays, unpacked
_BYTES_A_MAZE = 13  # besides its cells
_HEADER_BYTES = 1024  # of all the arrays
_PAIRS = ("shapes", "starts", "goals")


def save_many(mazes: Iterable[Maze], path: str | os.PathLike[str]) -> None:
    """Write mazes to one compressed `.npz` file."""
    import numpy as np

    if check_path(path).suffix.lower() != ".npz":
        raise MazeError(msg("a file of many mazes ends in .npz: {file}", file=os.fspath(path)))
    if not isinstance(mazes, Iterable):
        raise MazeError(msg("give a list of mazes, not {kind}", kind=type(mazes).__name__))
    check_writable(path)
    kept, size = [], _HEADER_BYTES
    for maze in mazes:
        check_blocks(maze, "save_many")
        kept.append(maze)
        _check_size(size := size + len(maze.cells) + _BYTES_A_MAZE)
    pairs = np.array([(m.rows, m.cols, *m.start, *m.goal) for m in kept], "<u2").reshape(-1, 3, 2)
    file = io.BytesIO()
    np.savez_compressed(
        file,
        mazepy=np.array(VERSION, "<u2"),
        shapes=pairs[:, 0],
        starts=pairs[:, 1],
        goals=pairs[:, 2],
        diagonal=np.array([maze.diagonal for maze in kept], bool),
        cells=np.frombuffer(b"".join([maze.cells for maze in kept]), np.uint8),
    )
    write_atomically(path, file.getvalue())


def load_many(path: str | os.PathLike[str]) -> list[Maze]:
    """Read the mazes that `save_many` wrote."""
    arrays = _read_arrays(path)
    cells, mazes, at = arrays["cells"], [], 0
    columns = (arrays[name].tolist() for name in (*_PAIRS, "diagonal"))
    for number, ((rows, cols), start, goal, diagonal) in enumerate(zip(*columns, strict=True)):
        own, at = cells[at : at + rows * cols].tobytes(), at + rows * cols
        try:
            mazes.append(Maze(rows, cols, own, start, goal, diagonal))
        except MazeError as error:
            problem = msg("maze {number}: {problem}", number=number, problem=message_of(error))
            raise MazeError(problem) from None
    if at != len(cells):
        raise MazeError(msg("the file has more cells than its mazes have room for"))
    return mazes


def _read_arrays(path: str | os.PathLike[str]) -> dict[str, Any]:
    import zipfile

    from numpy.lib.format import read_array

    file = os.fspath(check_path(path))
    try:
        with zipfile.ZipFile(file) as archive:
            if "mazepy.npy" not in archive.namelist():
                foreign = msg(
                    "{file} was not written by save_many; "
                    "open it with numpy.load, and give each array to Maze.from_array",
                    file=file,
                )
                raise MazeError(foreign)
            _check_size(sum(member.file_size for member in archive.infolist()))
            if read_array(archive.open("mazepy.npy")).tolist() != VERSION:
                raise MazeError(msg("{file} needs a later version of mazepy", file=file))
            names = (*_PAIRS, "diagonal", "cells")
            arrays = {name: read_array(archive.open(f"{name}.npy")) for name in names}
    except MazeError:
        raise
    except OSError as error:
        raise MazeError(msg("cannot read {file}: {why}", file=file, why=reason(error))) from None
    except Exception:  # each kind of compression has errors of its own
        raise _damaged(file) from None
    count, cells = arrays["diagonal"].size, arrays["cells"]
    is_sound = (
        all(arrays[name].shape == (count, 2) and arrays[name].dtype.kind in "iu" for name in _PAIRS)
        and (arrays["diagonal"].ndim, arrays["diagonal"].dtype.name) == (1, "bool")
        and (cells.ndim, cells.dtype.name) == (1, "uint8")
    )
    if not is_sound:
        raise _damaged(file)
    return arrays


def _damaged(file: str) -> MazeError:
    return MazeError(msg("{file} is damaged, or is not a .npz file", file=file))


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise MazeError(msg("one file holds at most {most:,} bytes of mazes", most=MOST_BYTES))
