"""The one message that the page shows at a time."""

import asyncio
from collections.abc import Callable

from app.browser import dom

Action = tuple[str, Callable[[], object]]  # a button's words, and what it does

BRIEF_SECONDS = 4


class Notice:
    """A notice is about what `subject` returned when it was shown, and goes when that changes."""

    def __init__(self, subject: Callable[[], object], changed: Callable[[], None]) -> None:
        self._subject, self._changed = subject, changed
        self._about: object = None
        self._kind = ""
        self._action: Action | None = None
        self._timer: asyncio.TimerHandle | None = None
        dom.listen(dom.by_id("notice-close"), "click", lambda _: self.close())
        dom.listen(dom.by_id("notice-action"), "click", lambda _: self._act())

    def tell(self, text: str, action: Action | None = None) -> None:
        self._show("news", text, action)

    def tell_briefly(self, text: str) -> None:
        self._show("brief", text, None)
        self._timer = asyncio.get_running_loop().call_later(BRIEF_SECONDS, self.close)

    def warn(self, text: str, action: Action | None = None) -> None:
        self._show("problem", text, action)

    def wait(self, text: str, cancel: Callable[[], None]) -> None:
        self._show("waiting", text, ("Cancel", cancel))

    def stop_waiting(self) -> None:
        if self._kind == "waiting":
            self.close()

    def follow(self) -> None:
        if self._kind in ("news", "problem") and self._about != self._subject():
            self.close()

    def close(self) -> None:
        with dom.keeping_focus():
            self._show("", "", None)

    def _show(self, kind: str, text: str, action: Action | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._kind, self._action, self._about = kind, action, self._subject()
        dom.by_id("notice").dataset.kind = kind
        dom.put_text("notice-text", text)
        dom.put("notice-action", hidden=action is None, textContent=action[0] if action else "")
        dom.put("notice-close", hidden=kind in ("", "waiting"))

    def _act(self) -> None:
        action = self._action
        self.close()
        if action:
            action[1]()
            self._changed()
