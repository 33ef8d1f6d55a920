"""Undo and redo: a maze is a value, so history is two stacks of mazes."""

from collections import deque

from mazepy.maze import Maze

MAX_STEPS = 500
MAX_BYTES = 64 << 20


class History:
    """The present maze and those around it. The oldest are forgotten to bound the memory."""

    def __init__(self, maze: Maze) -> None:
        self.present = maze
        self.past: deque[Maze] = deque(maxlen=MAX_STEPS)
        self.future: list[Maze] = []

    def push(self, maze: Maze) -> None:
        """Make `maze` the present one. No change is no step."""
        if maze == self.present:
            return
        self.past.append(self.present)
        self.present = maze
        self.future.clear()
        size = sum(len(earlier.cells) for earlier in self.past)
        while size > MAX_BYTES:
            size -= len(self.past.popleft().cells)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self.present = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()
