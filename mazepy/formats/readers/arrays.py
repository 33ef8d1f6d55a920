"""NumPy's .npy files. An array of objects is a pickle, which could run code, and is refused."""

import io
import warnings

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.table import Table, table_of_characters, table_of_values
from mazepy.maze import check_size
from mazepy.messages import msg

_DAMAGED = msg("this NumPy file is damaged or cut off")


def read_npy(data: bytes) -> Table:
    shape, dtype = _header(data)
    if dtype.kind not in "biufUS":
        raise MazeError(msg("this NumPy array holds objects, not numbers or characters"))
    sides = [side for side in shape if side != 1] if len(shape) > 2 else list(shape)
    is_strings = len(sides) == 1 and dtype.kind in "US"
    if len(sides) != 2 and not is_strings:
        raise MazeError(msg("a maze array has two dimensions, not the shape {shape}", shape=shape))
    rows, cols = check_size(sides[0], 1 if is_strings else sides[1])
    if not 0 < rows * cols * dtype.itemsize <= len(data):
        raise MazeError(_DAMAGED)
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False).reshape(sides)
        array = array.astype(str) if dtype.kind == "S" else array
        if dtype.kind == "f":  # NaN equals nothing, so it would be a new symbol each time
            array = np.nan_to_num(array, nan=np.inf, posinf=np.inf, neginf=-np.inf)
        if is_strings:
            table = table_of_characters(array.tolist())
        else:
            table = table_of_values(range(rows), lambda row: array[row].tolist())
    except MazeError:
        raise
    except (ValueError, SystemError):  # the latter for a character that Unicode does not have
        raise MazeError(_DAMAGED) from None
    table.kind = msg("NumPy array")
    return table


def _header(data: bytes) -> tuple[tuple[int, ...], np.dtype]:
    file, npy = io.BytesIO(data), np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first = npy.read_magic(file) == (1, 0)
            read_header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
            shape, _, dtype = read_header(file)
    except Exception:  # the header is parsed as Python, which raises many kinds
        raise MazeError(_DAMAGED) from None
    return shape, dtype
