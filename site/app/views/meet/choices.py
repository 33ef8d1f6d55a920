"""The Meet view's settings: the four of a `Rule`."""

from typing import cast

from app.state.settings import Setting, Settings, flag, one_of
from mazepy.meeting import BOOK, SETTINGS, Rule, Tie, Until

_HANDS = {a[0] + b[0]: (a, b) for a, b in SETTINGS["hands"]}

HANDS = Setting("hands", BOOK.hands, _HANDS.get, lambda hands: hands[0][0] + hands[1][0])
UNTIL = one_of("until", SETTINGS["until"], BOOK.until)
TIE = one_of("tie", SETTINGS["tie"], BOOK.tie)
PASSING = flag("passing")


def rule_in(settings: Settings) -> Rule:
    until, tie = cast(Until, settings[UNTIL]), cast(Tie, settings[TIE])
    return Rule(settings[HANDS], until, tie, settings[PASSING])


def with_rule(settings: Settings, rule: Rule) -> Settings:
    settings = settings.changed(HANDS, rule.hands).changed(UNTIL, rule.until)
    return settings.changed(TIE, rule.tie).changed(PASSING, rule.passing)
