"""What the page has to tell, one thing at a time."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Action(NamedTuple):
    """A button in a notice."""

    label: str
    run: Callable[[], object]


class Notice(NamedTuple):
    """A brief notice goes by itself; news and problems stay while their subject is on screen."""

    kind: Literal["brief", "news", "problem", "waiting"]
    text: str
    action: Action | None = None
