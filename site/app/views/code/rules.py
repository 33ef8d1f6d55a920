"""The task that the user asks for: its place in a link, its menus, and its words."""

from contextlib import suppress
from typing import Any

from app.state.settings import Setting, Settings, flag
from mazepy.assignments import PLAIN_MAZES_ONLY
from mazepy.checking.tasks import TASKS, Task, changes, with_sides
from mazepy.errors import MazeError
from mazepy.messages import listed, msg

AUTOMATIC = "auto"  # stands for the empty name, under which a judge's form selects its task

# Each rule that has a menu, with its label and the words for each value.
MENUS: dict[str, tuple[str, dict[str, str]]] = {
    "moves": (
        msg("Moves"),
        {
            "four": msg("four moves"),
            "diagonal": msg("diagonal steps too"),
            "eight": msg("eight moves, cutting corners"),
            "right-down": msg("only right and down"),
        },
    ),
    "ends": (
        msg("Start and goal"),
        {
            "anywhere": msg("ends anywhere"),
            "apart": msg("ends on different cells"),
            "corners": msg("ends in the corners"),
        },
    ),
    "routes": (
        msg("Routes"),
        {
            "maybe": msg("perhaps no route"),
            "promised": msg("always a route"),
            "unique": msg("just one shortest route"),
        },
    ),
    "asks": (
        msg("The answer"),
        {
            "anything": msg("any kind of answer"),
            "length": msg("a length or a route"),
            "route": msg("the route itself"),
        },
    ),
    "length": (
        msg("A length counts"),
        {
            "either": msg("steps or cells"),
            "steps": msg("steps counted"),
            "cells": msg("cells counted"),
        },
    ),
}
# Each rule that has a box, with its words when it is on and when it is off.
SWITCHES: dict[str, tuple[str, str]] = {
    "shortest": (msg("a shortest route"), msg("any route")),
    "terrain": (msg("terrain too"), msg("no terrain")),
    "square": (msg("square mazes only"), msg("mazes of any shape")),
    "border": (msg("a wall all round"), msg("no wall all round")),
    "walled_ends": (msg("ends that may be walls"), msg("ends that are never walls")),
    "small": (msg("small mazes, for brute force"), msg("large mazes too")),
}
# Links of release 1.1 have these settings, each for one rule.
_FLAGS = {
    flag("terrain"): ("terrain", "1"),
    flag("diagonals"): ("moves", "diagonal"),
    flag("anyroute"): ("shortest", "0"),
    flag("small"): ("small", "1"),
}


def spelling(task: Task, rule: str) -> str:
    if rule == "sides":
        return f"{task.least_side}-{task.most_side}"
    return str(int(getattr(task, rule)) if rule in SWITCHES else getattr(task, rule))


def with_rule(task: Task, rule: str, text: str) -> Task:
    """Undo `spelling`. A rule or a value from a later release changes nothing."""
    if rule == "sides":
        return with_sides(task, text)
    value: Any = text == "1" if rule in SWITCHES else text
    if rule in SWITCHES or (rule in MENUS and text in MENUS[rule][1]):
        task = task._replace(**{rule: value})
    if task.terrain and task.moves in ("eight", "right-down"):
        raise MazeError(PLAIN_MAZES_ONLY)
    return task


def named(name: str) -> Task:
    return TASKS.get(name, Task())


def _changed_rules(task: Task) -> list[str]:
    changed = changes(task, named(task.name))
    rules = [rule for rule in (*MENUS, *SWITCHES) if rule in changed]
    return [*rules, "sides"] if changed.keys() & {"least_side", "most_side"} else rules


def _spell(task: Task) -> str:
    pairs = (f"{rule}_{spelling(task, rule)}" for rule in _changed_rules(task))
    return ".".join([task.name or AUTOMATIC, *pairs])


def _parse(text: str) -> Task:
    name, *pairs = text.split(".")
    task = named(name)
    for rule, _, value in (pair.rpartition("_") for pair in pairs):
        with suppress(MazeError):
            task = with_rule(task, rule, value)
    return task


RULES: Setting[Task] = Setting("rules", Task(), _parse, _spell)


def asked(settings: Settings) -> Task:
    task = settings[RULES]
    for setting, rule in _FLAGS.items():
        with suppress(MazeError):
            task = with_rule(task, *rule) if settings[setting] else task
    return task


def asking_for(settings: Settings, task: Task) -> Settings:
    return settings.updated({setting.name: None for setting in _FLAGS}).changed(RULES, task)


def loosened(asked: Task, held: Task, would_pass: Task) -> Task:
    """Return the task to ask for, so that a check uses the rules `would_pass`, and not `held`."""
    if held.name != asked.name:  # the program's form selected it
        asked = named(held.name)._replace(**changes(asked))
    return asked._replace(**changes(would_pass, held))


def in_words(task: Task) -> str:
    """Name the task, and each rule in which this one differs from it."""
    words = [task.name]
    for rule in _changed_rules(task):
        if rule in MENUS:
            words.append(MENUS[rule][1][getattr(task, rule)])
        elif rule in SWITCHES:
            words.append(SWITCHES[rule][not getattr(task, rule)])
        else:
            words.append(msg("sides {sides}", sides=spelling(task, rule)))
    return listed(words)
