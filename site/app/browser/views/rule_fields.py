"""The fields that choose a reading of the rule. Meet and Count each have a set."""

from collections.abc import Callable

from app.browser import dom
from app.browser.page import Page
from mazepy import narration
from mazepy.meeting import BOOK, Rule


class RuleFields:
    """The fields whose ids begin with `prefix`."""

    def __init__(self, page: Page, prefix: str, choose: Callable[[Rule], None]) -> None:
        self._prefix = prefix
        page.on(f"{prefix}rule", "change", lambda _: choose(self._picked()))
        page.on_click(f"{prefix}by-the-book", lambda: choose(BOOK))

    def render(self, rule: Rule) -> None:
        values = {
            "hand-a": rule.hands[0],
            "hand-b": rule.hands[1],
            "until": rule.until,
            "tie": rule.tie,
        }
        for name, value in values.items():
            dom.put(self._prefix + name, value=value)
        dom.put(f"{self._prefix}passing", checked=rule.passing)
        dom.put(f"{self._prefix}departures", hidden=rule == BOOK)
        dom.put_text(f"{self._prefix}in-words", narration.reading(rule))

    def _picked(self) -> Rule:
        a, b, until, tie = (
            dom.by_id(self._prefix + name).value for name in ("hand-a", "hand-b", "until", "tie")
        )
        return Rule((a, b), until, tie, dom.by_id(f"{self._prefix}passing").checked)
