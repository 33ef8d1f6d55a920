"""The choices that travel in a link beside the maze.

`Settings` holds them as a link spells them. Each `Setting`, declared beside the code that uses
it, reads one of them as a value. A link leaves defaults out, so a default must never change.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from mazepy.formats.link import TEXT_SETTINGS

Value = TypeVar("Value")
Changes = Mapping[str, str | None]  # new spellings by name, or None for the default


@dataclass(frozen=True)
class Setting(Generic[Value]):
    """`parse` returns None for a text that it does not know, such as one from a later release."""

    name: str
    default: Value
    parse: Callable[[str], Value | None]
    spell: Callable[[Value], str] = str


@dataclass(frozen=True)
class Settings:
    texts: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, setting: Setting[Value]) -> Value:
        text = self.texts.get(setting.name)
        value = None if text is None else setting.parse(text)
        return setting.default if value is None else value

    def changed(self, setting: Setting[Value], value: Value) -> Settings:
        texts = {**self.texts, setting.name: setting.spell(value)}
        if value == setting.default:
            del texts[setting.name]
        return Settings(texts)

    def changes_to(self, other: Settings) -> Changes:
        names = {*self.texts, *other.texts}
        return {n: other.texts.get(n) for n in names if other.texts.get(n) != self.texts.get(n)}

    def updated(self, changes: Changes) -> Settings:
        texts = {**self.texts, **changes}
        return Settings({name: text for name, text in texts.items() if text is not None})

    def of_the_maze(self) -> Settings:
        return Settings({name: text for name, text in self.texts.items() if name in OF_A_MAZE})

    def of_the_program(self) -> Settings:
        return self.updated(dict.fromkeys([*OF_A_MAZE, *OF_A_COUNT, EMBEDDED.name]))

    def for_others(self) -> Settings:
        """Leave out a program and a count's result, unless they are on screen."""
        unseen = [] if self[VIEW] == "code" else [*TEXT_SETTINGS, "assignment", "othermouse"]
        unseen += ["sent"] if self[VIEW] == "count" else ["sent", "result"]
        return self.updated(dict.fromkeys(unseen))


def one_of(name: str, choices: Collection[str], default: str) -> Setting[str]:
    return Setting(name, default, lambda text: text if text in choices else None)


def flag(name: str) -> Setting[bool]:
    return Setting(name, False, "1".__eq__, lambda value: str(int(value)))


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else None


VIEWS = ("solve", "meet", "count", "code", "play")
SPEEDS = ("auto", "1", "4", "15", "60", "500", "5000", "50000", "500000")  # steps a second

VIEW = one_of("view", VIEWS, "solve")
SPEED = one_of("speed", SPEEDS, "auto")
STEP: Setting[int | None] = Setting("step", None, whole_number)
EMBEDDED = flag("embed")
CODE_NAME = "code"  # of the setting that holds the program's source

# Whom each setting belongs to. All that are not named here are the program's, and are kept with it.
OF_A_MAZE = (
    *("view", "walls", "step", "speed", "solver", "rivals", "heuristic", "weight", "heat", "from"),
    *("why", "measures", "hands", "until", "tie", "passing", "fog", "opponent", "made", "own"),
    "outer",
)
OF_A_COUNT = (
    "size",
    "method",
    "charts",
    "reading",
    "result",
    "sent",
    "diagnose",
    "growing",
    "upto",
)
