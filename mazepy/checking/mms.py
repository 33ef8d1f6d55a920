"""The commands of the mms micromouse simulator, and its score.

A mouse writes one command a line, and some commands get a reply. It names a room as (x, y), from
the bottom left. Here it has a `Body` in an `arena` of blocks, where one cell is a half-step.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mazepy.checking.answers import Answer, Cause, Failure, Incident, Trip
from mazepy.checking.walking import QUARTER, STEPS, Body
from mazepy.maze import Cell
from mazepy.rooms import AnyMaze
from mazepy.rooms.contest import arena, cell_of, centre

UNSOLVED_SCORE = 2000
COLOURS = "kbacgorwyBCAGRYOV"
COMPASS = "nesw"
PATIENCE = 10  # times the rooms of the maze, which a mouse may travel without any progress

_SHARE_OF_TOTALS = 0.1  # in the score
_RESET_PENALTY = 15
_FULL_PRICE = 2  # half-steps of a move; each further one costs half
_LONGEST_TEXT = 10
_LONGEST_NAMED = 60  # characters of a command that a verdict repeats
_FEWEST_RUNS = 3  # that a mouse may make, even if they cannot lower its score
_POLLS_BEFORE_RESET = 100  # a mouse that stands and asks `wasReset` this often is waiting for one
_MOST_IDLE_ACTIONS = 5000  # turns, crashes and looks between two moves
_MOST_IDLE_COMMANDS = 200_000  # of any kind, between two moves
_MOST_CHANGES = 150_000  # that are kept for a playback; after that, only the moves are

_ERRORS = ("error", "compare", "recursion")
_OWN_ENDINGS = (*_ERRORS, "exit")

_SENSES = {
    f"wall{side}": turn
    for turn, side in enumerate(
        ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")
    )
}
_TURNS = {
    f"turn{side}{angle}": sign * eighths
    for side, sign in (("Right", 1), ("Left", -1))
    for angle, eighths in (("", QUARTER), ("90", QUARTER), ("45", 1))
}
_HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}
_NUMBER = r"[-+]?[0-9]{1,9}"
_ROOM = rf" +({_NUMBER}) +({_NUMBER})"
_DRAWINGS = {
    "setWall": re.compile(rf"{_ROOM} +([{COMPASS}])"),
    "clearWall": re.compile(rf"{_ROOM} +([{COMPASS}])"),
    "setColor": re.compile(rf"{_ROOM} +([{COLOURS}])"),
    "clearColor": re.compile(rf"{_ROOM}()"),
    "setText": re.compile(rf"{_ROOM}(?: |$)(.*)"),
    "clearText": re.compile(rf"{_ROOM}()"),
}

Sort = Literal["Wall", "Color", "Text", "move", "turn", "crash", "reset"]


class Change(NamedTuple):
    """Something to show at a cell of the arena, `row * cols + col`.

    A drawing that is cleared has no `text`. When the mouse acts, `text` is its command.
    """

    sort: Sort
    at: int
    text: str
    heading: int = 0
    score: float = UNSOLVED_SCORE


@dataclass
class _Tally:
    """Distances are in half-steps, as mms counts them."""

    distance: int = 0
    turns: int = 0
    effective_distance: float = 0

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance


class _Score:
    """A run leads from the start to the goal. The score is the best run and a tenth of all."""

    def __init__(self) -> None:
        self.total, self._current = _Tally(), _Tally()
        self._best: _Tally | None = None
        self._is_running, self._penalty, self.runs = False, 0, 0

    @property
    def value(self) -> float:
        if self._best is None:
            return UNSOLVED_SCORE
        return round(self._best.cost + _SHARE_OF_TOTALS * self.total.cost, 2)

    def add(self, distance: int = 0, turns: int = 0, effective_distance: float = 0) -> None:
        for tally in (self.total, self._current) if self._is_running else (self.total,):
            tally.distance += distance
            tally.turns += turns
            tally.effective_distance += effective_distance

    def begin_run(self) -> None:
        self._current, self._is_running = _Tally(), True
        self.add(effective_distance=self._penalty)
        self._penalty = 0

    def finish_run(self) -> None:
        self.runs += self._is_running or self._best is None
        self._is_running = False
        if self._best is None or self._current.cost < self._best.cost:
            self._best = self._current

    def drop_run(self, is_reset: bool = False) -> None:
        self._is_running = False
        self._penalty = _RESET_PENALTY if is_reset else self._penalty

    def stats(self) -> dict[str, float]:
        tallies = {"total": self.total, "current-run": self._current, "best-run": self._best}
        return {"score": self.value} | {
            f"{name}-{field.replace('_', '-')}": getattr(tally, field) if tally else -1
            for name, tally in tallies.items()
            for field in vars(self.total)
        }


class Simulator:
    """One mouse in one maze. Give each of its lines to `obey`, until it ends or `is_over`."""

    def __init__(self, maze: AnyMaze, patience: int = PATIENCE) -> None:
        self.maze = arena(maze)
        self.width, self.height = self.maze.cols // 2, self.maze.rows // 2
        self._goals = set(map(cell_of, centre(self.height, self.width)))
        self._body, self._score = Body(self.maze, self.maze.start), _Score()
        self._most_fruitless = patience * self.width * self.height
        self._visited = {self.maze.start: None}  # rooms, in order
        self._drawn: dict[Sort, dict[int, str]] = {"Wall": {}, "Color": {}, "Text": {}}
        self._wrong_walls: dict[int, Incident] = {}
        self._trip = Trip(score=UNSOLVED_SCORE)
        self._rooms = 0  # that it has entered, counting each every time
        self._fruitless = 0  # of those, since it last found a new room or finished a run
        self._idle_actions = self._idle_commands = self._polls = 0
        self._limit: Failure | None = None
        self.moves = 0  # commands to move, so far
        self.unanswered = ""  # the latest line, if it was no command
        self.changes: list[Change] = []
        self.is_over = False

    @property
    def has_arrived(self) -> bool:
        return self._score.runs > 0

    def obey(self, line: str) -> str | None:
        """Return the reply, if the command has one. As in mms, any other line is ignored."""
        if not (line := line.strip()) or self.is_over:
            return None
        name = line.partition(" ")[0]
        reply, self.unanswered = None, ""
        if not self._draw(name, line[len(name) :]) and not (reply := self._answer(*line.split())):
            self.unanswered = line[:_LONGEST_NAMED]
            self._trip = self._trip._replace(ignored=self._trip.ignored or self.unanswered)
        self._idle_commands += 1
        if self._idle_actions > _MOST_IDLE_ACTIONS or self._idle_commands > _MOST_IDLE_COMMANDS:
            self._stop("idle")
        return reply

    def stop_waiting(self) -> None:
        """Stop a mouse that waits for a reply, though none is due."""
        self._stop("command" if self.unanswered else "input", self.unanswered)

    def answer(self, failure: Failure | None = None) -> Answer:
        """Sum up the trip, which the program's own `failure` may have ended.

        A mouse need never end, so to be stopped after it has arrived is no failure. It then keeps
        the lowest score that it had. One that ends has the score that mms would show.
        """
        if self._limit:
            failure = self._limit._replace(places=failure.places if failure else [])
        was_stopped = failure is not None and failure.cause not in _OWN_ENDINGS
        if failure and self.has_arrived and failure.cause not in _ERRORS:
            failure = None
        trip = self._trip._replace(
            runs=self._score.runs,
            score=self._trip.score if was_stopped else self._score.value,
            last=self._incident(""),
            wrong_wall=next(iter(self._wrong_walls.values()), None),
            was_stopped=was_stopped,
        )
        return Answer(list(self._visited), self.has_arrived, failure, trip=trip)

    def _answer(self, name: str, *arguments: str) -> str | None:
        if name in _SENSES and len(arguments) <= 1:
            self._idle_actions += 1
            distance = max(_count(*arguments), 1)
            return _yes_or_no(len(self._body.open_cells(_SENSES[name], distance)) < distance)
        if name in _HALF_STEPS and len(arguments) <= 1:
            return self._move(" ".join([name, *arguments]), _HALF_STEPS[name] * _count(*arguments))
        if name == "getStat" and len(arguments) == 1:
            stat = self._score.stats().get(arguments[0])
            return None if stat is None else f"{stat:g}"
        if arguments:
            return None
        if name in _TURNS:
            self._idle_actions += 1
            self._body.turn(_TURNS[name])
            self._score.add(turns=1)
            self._settle("turn", name)
            return "ack"
        if name == "wasReset":  # we press the button for a mouse that waits for it
            self._idle_actions, self._polls = self._idle_actions + 1, self._polls + 1
            return _yes_or_no(self._polls > _POLLS_BEFORE_RESET)
        if name == "ackReset":
            self._body, self._polls = Body(self.maze, self.maze.start), 0
            self._score.drop_run(is_reset=True)
            self._settle("reset", name)
            return "ack"
        return {"mazeWidth": str(self.width), "mazeHeight": str(self.height)}.get(name)

    def _move(self, command: str, half_steps: int) -> str:
        self.moves += 1
        is_at_the_start = _room_at(self._body.cell) == self.maze.start
        cells = self._body.advance(half_steps)
        if cells:
            if is_at_the_start:
                self._score.begin_run()
            self._score.add(half_steps, 0, min(half_steps, (half_steps + _FULL_PRICE) / 2))
            self._idle_actions = self._idle_commands = self._polls = 0
        doors = sum((row + col) % 2 for row, col in cells)
        self._rooms += doors
        known = len(self._visited)
        self._visited |= dict.fromkeys(map(_room_at, cells))
        self._fruitless = self._fruitless + doors if len(self._visited) == known else 0
        has_crashed = not cells or len(cells) < half_steps
        if has_crashed:
            self._idle_actions += 1
            self._trip = self._trip._replace(crash=self._trip.crash or self._incident(command))
        self._settle("crash" if has_crashed else "move", command)
        return "crash" if has_crashed else "ack"

    def _settle(self, sort: Sort, command: str) -> None:
        """Count a run that has just ended, and stop a mouse that can do no better."""
        score, room, runs = self._score, _room_at(self._body.cell), self._score.runs
        if room in self._goals:
            score.finish_run()
        elif room == self.maze.start:
            score.drop_run()
        if score.runs > runs == 0:
            turns = score.total.turns
            self._trip = self._trip._replace(moves=self._rooms, turns=turns, score=score.value)
        if score.runs > runs:
            self._fruitless = 0
            self._trip = self._trip._replace(score=min(self._trip.score, score.value))
        at = self._index(self._body.cell)
        self.changes.append(Change(sort, at, command, self._body.heading, score.value))
        cannot_improve = _SHARE_OF_TOTALS * score.total.cost >= self._trip.score
        if self._fruitless > self._most_fruitless or (
            score.runs >= _FEWEST_RUNS and cannot_improve
        ):
            self._stop("lost")

    def _stop(self, cause: Cause, detail: str = "") -> None:
        self.is_over, self._limit = True, self._limit or Failure(cause, detail, [])

    def _draw(self, name: str, rest: str) -> bool:
        """Return whether this is a command to draw. Drawing outside the maze does nothing."""
        if name in ("clearAllColor", "clearAllText") and not rest:
            sort: Sort = "Color" if name == "clearAllColor" else "Text"
            for at in [*self._drawn[sort]]:
                self._put(sort, at, "")
            return True
        if name not in _DRAWINGS or not (match := _DRAWINGS[name].fullmatch(rest)):
            return False
        x, y, text = int(match[1]), int(match[2]), match[3][:_LONGEST_TEXT]
        if not (0 <= x < self.width and 0 <= y < self.height):
            return True
        row, col = cell_of((self.height - 1 - y, x))
        if not name.endswith("Wall"):
            self._put("Color" if name.endswith("Color") else "Text", self._index((row, col)), text)
            return True
        side = QUARTER * COMPASS.index(text)
        at = self._index((row + STEPS[side][0], col + STEPS[side][1]))
        self._put("Wall", at, "wall" if name == "setWall" else "")
        if name == "clearWall":
            self._wrong_walls.pop(at, None)
        elif self.maze.cells[at]:
            self._wrong_walls.setdefault(at, Incident(self.moves, x, y, side, name + rest))
        return True

    def _put(self, sort: Sort, at: int, text: str) -> None:
        drawn = self._drawn[sort]
        if drawn.get(at, "") != text and len(self.changes) < _MOST_CHANGES:
            self.changes.append(Change(sort, at, text))
            drawn[at] = text
            if not text:
                del drawn[at]

    def _index(self, cell: Cell) -> int:
        return cell[0] * self.maze.cols + cell[1]

    def _incident(self, command: str) -> Incident:
        row, col = _room_at(self._body.cell)
        x, y = col // 2, self.height - 1 - row // 2
        return Incident(self.moves, x, y, self._body.heading, command[:_LONGEST_NAMED])


def _room_at(cell: Cell) -> Cell:
    """As in mms, a door belongs to the room that is north or east of it."""
    row, col = cell
    return row - 1 + row % 2, col + 1 - col % 2


def _count(text: str = "1") -> int:
    """As in mms, what is not a whole number counts as 0."""
    return int(text) if re.fullmatch(_NUMBER, text) else 0


def _yes_or_no(fact: bool) -> str:
    return "true" if fact else "false"
