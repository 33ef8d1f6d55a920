"""A few verbs for the DOM. They put messages into words, and skip writes that change nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy

from app.words import worded

Element = Any
Event = Any

_TYPED_INTO = "textarea, [contenteditable], input:is([type=number], [type=text])"

_filled: dict[str, object] = {}


def root() -> Element:
    return js.document.documentElement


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
        if getattr(element, key) != (wanted := _worded(value)):
            setattr(element, key, wanted)


def put_text(name: str, text: str) -> None:
    put(name, textContent=text)


def put_attribute(element: Element, name: str, value: str | bool | None) -> None:
    """Set an attribute; True sets an empty one, and False or None removes it."""
    if value is None or value is False:
        element.removeAttribute(name)
    elif element.getAttribute(name) != (text := "" if value is True else worded(value)):
        element.setAttribute(name, text)


def fill(name: str, shown: object, children: Callable[[], Iterable[Element]]) -> None:
    """Replace an element's children, unless they already show a value equal to `shown`."""
    if name not in _filled or _filled[name] != shown:
        _filled[name] = shown
        by_id(name).replaceChildren(*map(_worded, children()))


def make(tag: str, *children: Element, **attributes: object) -> Element:
    """Create an element. A string among the children is text, never markup."""
    element = js.document.createElement(tag)
    for key, value in attributes.items():
        element.setAttribute(key.rstrip("_").replace("_", "-"), str(_worded(value)))
    element.append(*map(_worded, children))
    return element


def add_options(name: str, options: Iterable[Sequence[str]]) -> None:
    by_id(name).append(*(make("option", title, value=value) for value, title in options))


def is_elsewhere(event: Event) -> bool:
    """Tell whether a key or a paste is meant for a text field or a dialog, and not the maze."""
    closest = getattr(event.target, "closest", None)
    return bool((closest and closest(_TYPED_INTO)) or js.document.querySelector("dialog[open]"))


@contextmanager
def keeping_focus() -> Iterator[None]:
    """If the focused button gets disabled or hidden, pass the focus to a neighbour."""
    focused = js.document.activeElement
    yield
    if focused.tagName != "BUTTON" or (focused.offsetParent and not focused.disabled):
        return
    parent = focused.parentElement
    neighbours = parent.querySelectorAll("button:enabled") if parent else ()
    choices = (*neighbours, by_id("board"), js.document.querySelector("[aria-selected=true]"))
    for choice in choices:
        if choice.offsetParent:
            choice.focus(preventScroll=True)
            return


def _worded(value: object) -> object:
    return worded(value) if isinstance(value, str) else value
