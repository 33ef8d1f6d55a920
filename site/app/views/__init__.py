"""The views. Each is a package here with the hooks of a `View`, and is imported when first shown.

Its controls are the module of the same name in `app.browser.views`.
"""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from app.frames import Question
from app.state.session import Session
from mazepy.rooms import AnyMaze


class View(Protocol):
    IS_EDITABLE: bool  # whether the pointer and the keys draw on the board

    def first_maze(self, opening: AnyMaze) -> AnyMaze:
        """Return what an untouched page shows here, given the maze that it opened on."""

    def question(self, session: Session) -> Question | None:
        """Return what the board answers, or None for a view without the board."""

    def options(self, session: Session) -> object:
        """Return what changes a frame but not the answer, as a value that can be pickled."""


class _Awaited:
    """Stands in for a view whose code has not arrived."""

    IS_EDITABLE = False

    def first_maze(self, opening: AnyMaze) -> AnyMaze:
        return opening

    def question(self, session: Session) -> None:
        return None

    def options(self, session: Session) -> None:
        return None


AWAITED: View = _Awaited()


@cache
def view_named(name: str) -> View:
    return cast(View, import_module(f"{__name__}.{name}"))
