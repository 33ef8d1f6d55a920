"""A run as plain data. A step is the moment before a statement runs, and holds only changes."""

from typing import Literal, NamedTuple, get_args

Shape = Literal["list", "tuple", "deque", "heap", "set", "dict", "matrix", "entry"]
# An "entry" is a short list such as [row, col], which is shown as one value.
SHAPES: tuple[Shape, ...] = get_args(Shape)

NO_CELL = -1
GLOBALS = 0  # the frame that holds the module's variables, and has no caller
UNBOUND = 0  # the item that a deleted variable refers to


class Item(NamedTuple):
    """A simple value, or one entry of a container. Cells go by `row * cols + col`.

    An entry of a dict or a matrix can map its `cell` to a short `label`, or to a `target` cell.
    A matrix has an item for each row, and then one for each cell that the program has changed.
    """

    text: str
    cell: int = NO_CELL
    label: str = ""
    target: int = NO_CELL


class Call(NamedTuple):
    """A frame, which its `caller` made on `line`.

    Each variable has a list of the steps at which it was bound, and a list of what to: an item's
    number, or `~number` for a container.
    """

    function: str
    caller: int
    line: int
    variables: dict[str, tuple[list[int], list[int]]]


class Series(NamedTuple):
    """A number that is 0 at first, and takes each of the `values` at one of the `steps`."""

    steps: list[int]
    values: list[int]


class Recording(NamedTuple):
    """A container is a list of splices, each [step, place in SHAPES, start, stop, *items]."""

    lines: list[int]  # by step
    frames: list[int]  # by step
    calls: list[Call]
    items: list[Item]
    containers: list[list[list[int]]]
    output: str
    printed: Series  # characters of the output
    walked: Series  # steps of a walk
    is_whole: bool  # False if the run went on past the recorder's limits
