"""A few verbs for the DOM. Writes are skipped when they would change nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from mazepy.errors import MazeError

Element = Any
Event = Any


@cache
def by_id(name: str) -> Element:
    return js.document.getElementById(name)


def listen(target: Element, kind: str, handler: Callable[[Event], object]) -> None:
    """Add a listener for the life of the page. Elements that come and go use their parent's."""

    def call(event: Event) -> None:
        handler(event)

    target.addEventListener(kind, create_proxy(call), passive=False)


def put(name: str, **properties: object) -> None:
    """Set properties of the element with this id."""
    element = by_id(name)
    for key, value in properties.items():
        if getattr(element, key) != value:
            setattr(element, key, value)


def put_text(name: str, text: str) -> None:
    put(name, textContent=text)


def make(tag: str, *children: Element, **attributes: object) -> Element:
    """Create an element. A string among the children is text, never markup."""
    element = js.document.createElement(tag)
    for key, value in attributes.items():
        element.setAttribute(key.rstrip("_").replace("_", "-"), str(value))
    element.append(*children)
    return element


def fill_options(name: str, options: Iterable[Sequence[str]]) -> None:
    by_id(name).append(*(make("option", title, value=value) for value, title in options))


def whole_number(name: str, meaning: str) -> int:
    """Read a number field, or say what is wrong with it."""
    text = by_id(name).value
    if not (text.isdecimal() and len(text) < 19):
        raise MazeError(f"{meaning} must be a whole number")
    return int(text)


def is_elsewhere(event: Event) -> bool:
    """Tell whether a key or a paste is meant for a text field or a dialog, and not the maze."""
    matches = getattr(event.target, "matches", None)
    is_typed = matches and matches("input[type=number]")
    return bool(is_typed or js.document.querySelector("dialog[open]"))


@contextmanager
def keeping_focus() -> Iterator[None]:
    """If the focused button gets disabled or hidden, pass the focus to a neighbour."""
    focused = js.document.activeElement
    yield
    if focused.tagName != "BUTTON" or (focused.offsetParent and not focused.disabled):
        return
    neighbours = focused.parentElement.querySelectorAll("button:enabled")
    choices = (*neighbours, by_id("board"), by_id("tab-count"))
    next(choice for choice in choices if choice.offsetParent).focus(preventScroll=True)


class LocalStore:
    """`localStorage`, which may be full, or denied outright."""

    def get(self, key: str) -> str | None:
        try:
            return js.localStorage.getItem(key) or None
        except (JsException, AttributeError):
            return None

    def put(self, key: str, text: str | None) -> bool:
        try:
            if text is None:
                js.localStorage.removeItem(key)
            else:
                js.localStorage.setItem(key, text)
        except (JsException, AttributeError):
            return False
        return True
