"""The counts that the browser keeps, finished or paused. Each is stored as its checkpoint."""

from app.state.storage import Store
from app.views.count.choices import spell_reading
from mazepy.counting import Plan, Tally
from mazepy.errors import MazeError
from mazepy.meeting import BOOK

PREFIX = "mazepy.count."


def key_of(plan: Plan) -> str:
    parts = [f"{PREFIX}{plan.rows}x{plan.cols}", plan.method]
    if plan.rule != BOOK:
        parts.append(spell_reading(plan.rule))
    if plan.charts and plan.method != "sweep":
        parts.append("charts")
    return ".".join(parts)


class Kept:
    """Every tab shares the store, so it is read afresh each time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, tuple[str, Tally | None]] = {}  # spares parsing a text again

    def all(self) -> dict[str, Tally]:
        """Return the counts by key, to look at. To go on with one, `load` it."""
        texts = {key: self._store.get(key) or "" for key in self._store.keys_from(PREFIX)}
        self._read = {
            key: self._read[key]
            if self._read.get(key, [None])[0] == text
            else (text, _parsed(key, text))
            for key, text in texts.items()
        }
        return {key: tally for key, (_, tally) in self._read.items() if tally}

    def load(self, plan: Plan) -> Tally | None:
        return _parsed(key_of(plan), self._store.get(key_of(plan)) or "")

    def is_damaged(self, plan: Plan) -> bool:
        return self._store.get(key_of(plan)) is not None and self.load(plan) is None

    def save(self, tally: Tally) -> bool:
        """Store a count, unless more of it is stored already. Tell whether the store works."""
        stored = self.load(tally.plan)
        if stored and stored.fraction > tally.fraction:
            return True
        return self._store.put(key_of(tally.plan), tally.dumps())

    def forget(self, plan: Plan) -> None:
        self._store.put(key_of(plan), None)


def _parsed(key: str, text: str) -> Tally | None:
    try:
        tally = Tally.loads(text)
        if tally.fraction == 1:
            tally.census()
    except MazeError:
        return None
    return tally if key_of(tally.plan) == key else None
