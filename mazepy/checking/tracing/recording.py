"""The log of a run as plain data, and the state of the run at any step.

A step is the moment before a statement runs. The log holds only what changes.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import chain
from typing import Literal, NamedTuple, get_args

from mazepy.checking.untrusted import unreadable
from mazepy.rooms import AnyMaze

Shape = Literal["list", "tuple", "deque", "heap", "set", "dict", "matrix", "entry"]
# An "entry" is a short list such as [row, col], which is shown as one value.
SHAPES: tuple[Shape, ...] = get_args(Shape)
Style = Literal["marker", "shade", "numbers", "arrows"]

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


class RunLog(NamedTuple):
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


class Variable(NamedTuple):
    """A simple value has no `shape`, and one item. With no `style`, the board does not show it.

    `marks` are what it has on the board. `caller` names its function, if that is an outer call.
    """

    name: str
    shape: Shape | None
    items: list[Item]
    style: Style | None
    marks: list[Item]
    caller: str


class StackFrame(NamedTuple):
    number: int
    function: str
    line: int


class _Contents:
    """A container's items at one step. To go back, it starts again."""

    def __init__(self, splices: list[list[int]], table: list[Item]) -> None:
        self._splices, self._table = splices, table
        self._steps = [splice[0] for splice in splices]
        self._applied = 0
        self._items: list[Item] = []

    def at(self, step: int) -> tuple[Shape, list[Item]]:
        wanted, item = bisect_right(self._steps, step), self._table.__getitem__
        if wanted < self._applied:
            self._applied, self._items = 0, []
        for splice in self._splices[self._applied : wanted]:
            self._items[splice[2] : splice[3]] = map(item, splice[4:])
        self._applied = wanted
        return SHAPES[self._splices[wanted - 1][1]] if wanted else "list", self._items.copy()


class RunInspector:
    """Steps run from 0 to `length`. At `length` the run is over, and no line is current."""

    def __init__(self, recording: RunLog, maze: AnyMaze) -> None:
        if not _is_consistent(recording, len(maze.cells)):
            raise unreadable()
        self.recording, self.length = recording, len(recording.lines)
        self._contents: dict[int, _Contents] = {}

    def line(self, step: int) -> int | None:
        return self.recording.lines[step] if step < self.length else None

    def stack(self, step: int) -> list[StackFrame]:
        """Return the frames, the innermost first. After the end, those of the last step."""
        if not self.length:
            return []
        step = min(step, self.length - 1)
        number, line, frames = self.recording.frames[step], self.recording.lines[step], []
        while number != GLOBALS:
            call = self.recording.calls[number]
            frames.append(StackFrame(number, call.function, line))
            number, line = call.caller, call.line
        if line:  # a script is running, and not only a function of it
            frames.append(StackFrame(GLOBALS, self.recording.calls[GLOBALS].function, line))
        return frames

    def variables(self, step: int, depth: int = 0) -> list[Variable]:
        """Return the variables of the frame `depth` calls out, then those of its callers.

        A name or a container is listed once, for the innermost frame that has it. Of several
        calls of one function, only the innermost is listed.
        """
        frames, calls = self.stack(step)[depth:], self.recording.calls
        innermost: dict[str, int] = {}
        for number in [*(frame.number for frame in frames), GLOBALS]:
            innermost.setdefault(calls[number].function, number)
        variables: list[Variable] = []
        names: set[str] = set()
        containers: set[int] = set()
        for function, number in innermost.items():
            caller = "" if number == GLOBALS or number == frames[0].number else function
            for name, (steps, bound) in calls[number].variables.items():
                count = bisect_right(steps, step)
                reference = bound[count - 1] if count and name not in names else UNBOUND
                if reference > UNBOUND or (reference < UNBOUND and reference not in containers):
                    containers.add(reference)
                    variables.append(self._variable(name, reference, step, caller))
            names.update(calls[number].variables)
        return _without_repeats(variables)

    def output(self, step: int) -> str:
        output = self.recording.output
        return output if step >= self.length else output[: _value(self.recording.printed, step)]

    def walked(self, step: int) -> int | None:
        """Return the number of steps that a walker has taken; None once the run is over."""
        return max(0, _value(self.recording.walked, step)) if step < self.length else None

    def _variable(self, name: str, reference: int, step: int, caller: str) -> Variable:
        shape: Shape
        if reference >= 0:
            shape, items = "entry", [self.recording.items[reference]]
        else:
            if reference not in self._contents:
                splices = self.recording.containers[~reference]
                self._contents[reference] = _Contents(splices, self.recording.items)
            shape, items = self._contents[reference].at(step)
        marks = [item for item in items if item.cell != NO_CELL]
        if shape == "entry" and len(items) == 1:
            return Variable(name, None, items, "marker" if marks else None, marks, caller)
        if shape == "matrix":
            items = [item for item in items if item.text and item.cell == NO_CELL]
        return Variable(name, shape, items, _style(marks), marks, caller)


def _without_repeats(variables: list[Variable]) -> list[Variable]:
    """Leave out `node.g` where the text of `node` has it already."""
    texts = {each.name: each.items[0].text for each in variables if each.shape is None}

    def is_repeat(name: str) -> bool:
        owner, _, field = name.rpartition(".")
        return name in texts and f"{field}={texts[name]}" in texts.get(owner, "")

    return [each for each in variables if each.style or not is_repeat(each.name)]


def _style(marks: list[Item]) -> Style | None:
    if any(item.target != NO_CELL for item in marks):
        return "arrows"
    if any(item.label for item in marks):
        return "numbers"
    return "shade" if marks else None


def _value(series: Series, step: int) -> int:
    count = bisect_right(series.steps, step)
    return series.values[count - 1] if count else 0


def _is_consistent(recording: RunLog, cells: int) -> bool:
    """Tell whether every number that refers to something does, and no frame calls itself."""
    calls, items, containers = recording.calls, recording.items, recording.containers
    bindings = [each for call in calls for each in call.variables.values()]
    splices = list(chain.from_iterable(containers))
    pairs = [(recording.lines, recording.frames), recording.printed, recording.walked, *bindings]
    return (
        bool(calls)
        and all(len(first) == len(second) for first, second in pairs)
        and all(0 <= call.caller < number for number, call in enumerate(calls) if number)
        and _within(recording.frames, 0, len(calls))
        and _within(
            chain.from_iterable(bound for _, bound in bindings), -len(containers), len(items)
        )
        and all(len(splice) >= 4 and 0 <= splice[1] < len(SHAPES) for splice in splices)
        and _within(chain.from_iterable(splice[4:] for splice in splices), 0, len(items))
        and _within((at for item in items for at in (item.cell, item.target)), NO_CELL, cells)
    )


def _within(numbers: Iterable[int], lowest: int, limit: int) -> bool:
    distinct = set(numbers)
    return not distinct or (lowest <= min(distinct) and max(distinct) < limit)
