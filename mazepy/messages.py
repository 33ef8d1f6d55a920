"""Words as data: what mazepy has to say, as an identifier with values.

As in gettext, a message's identifier is its English template. Babel extracts the literal
arguments of `msg` and `plural`, and `in_words` looks them up in a catalogue.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, Protocol

# A field, with anything that must stay beside it: "{rows}x{cols}", or "{share}%".
_FIGURE = re.compile(r"\{(\w+)[^{}]*\}(?: ?[x×] ?\{[^{}]*\}|%)?")
_FILE_NAME = re.compile(r"[^\s.]{1,255}\.[a-zA-Z]")


class Catalogue(Protocol):
    """The part of `gettext.NullTranslations` that wording needs."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Message(str):
    """An English string that remembers its template and its values.

    An `aside` is a closing clause for programmers, such as the name of a useful option. It
    is part of the string, but the page leaves it out: the page has its own controls.
    """

    template: str
    values: Mapping[str, Any]
    plural_template: str | None
    aside: Message | None

    def __new__(
        cls,
        template: str,
        values: Mapping[str, Any],
        plural_template: str | None = None,
        aside: Message | None = None,
    ) -> Message:
        chosen = plural_template if plural_template and values["count"] != 1 else template
        english = cls._finished(chosen.format_map(values))
        self = super().__new__(cls, f"{english}; {aside}" if aside else english)
        self.template, self.values = template, values
        self.plural_template, self.aside = plural_template, aside
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.template, self.values, self.plural_template, self.aside)

    def with_aside(self, aside: Message) -> Message:
        return type(self)(self.template, self.values, self.plural_template, aside)

    def without_aside(self) -> Message:
        return type(self)(self.template, self.values, self.plural_template)

    @staticmethod
    def _finished(text: str) -> str:
        return text


class _Sentence(Message):
    @staticmethod
    def _finished(text: str) -> str:
        return text if _FILE_NAME.match(text) else text[:1].upper() + text[1:]


def msg(template: str, /, **values: object) -> Message:
    """Make a message from a literal template for `str.format`, with named fields.

    Values cross to workers, so they are plain: strings, numbers, cells and other messages.
    """
    return Message(template, values)


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """Make a message whose wording depends on a number, which its templates call `count`."""
    return Message(one, {"count": count, **values}, many)


def sentence(clause: str) -> Message:
    """Give a clause a full stop, and a capital unless it begins with a file's name."""
    ended = msg("{clause}.", clause=clause)
    return _Sentence(ended.template, ended.values)


def listed(items: Iterable[str]) -> str:
    """Join names or clauses with commas."""
    return _joined(msg("{first}, {second}", first="", second=""), items)


def paragraph(*sentences: str) -> str:
    """Join whole sentences, leaving out the empty ones."""
    return _joined(msg("{first} {second}", first="", second=""), sentences)


def _joined(pair: Message, items: Iterable[str]) -> str:
    def join(first: str, second: str) -> str:
        return Message(pair.template, {"first": first, "second": second})

    present = [item for item in items if item]
    return reduce(join, present) if present else ""


def in_words(text: str, catalogue: Catalogue, *, right_to_left: bool = False) -> str:
    """Put a message into a catalogue's language, without asides. Other text stays as it is."""
    if not isinstance(text, Message):
        return text
    if text.plural_template is None:
        template = catalogue.gettext(text.template)
    else:
        template = catalogue.ngettext(text.template, text.plural_template, text.values["count"])
    values = dict(text.values)
    inner = {name for name, value in values.items() if isinstance(value, Message)}
    for name in inner:
        values[name] = in_words(values[name], catalogue, right_to_left=right_to_left)
    if right_to_left:  # cells, sizes, numbers and code keep their own direction
        template = _FIGURE.sub(
            lambda field: field[0] if field[1] in inner else f"\u2068{field[0]}\u2069", template
        )
    return text._finished(template.format_map(values))
