"""Code that was typed here, kept in the browser so that no link or listing can wipe it out."""

import json
import os
from typing import NamedTuple

from app.state.storage import Store

PREFIX = "mazepy.code."
VERSION = 1
MOST_DRAFTS = 12


class Draft(NamedTuple):
    time: float  # of its last change, in seconds since 1970
    key: str
    source: str


def all_drafts(store: Store) -> list[Draft]:
    """Return the newest first."""
    return sorted(
        filter(None, (_read(store, key) for key in store.keys_from(PREFIX))), reverse=True
    )


def keep(store: Store, earlier: str, source: str, now: float) -> bool:
    """Save an edit over the draft that it was made to, or as a new one. Tell whether that worked.

    A draft is known by its text, so two tabs that edit the same one each end up with their own.
    """
    drafts = all_drafts(store)
    edited = [draft.key for draft in drafts if draft.source == earlier]
    if not edited:
        for old in drafts[MOST_DRAFTS - 1 :]:
            store.put(old.key, None)
    key = edited[0] if edited else PREFIX + os.urandom(6).hex()
    return store.put(key, json.dumps({"version": VERSION, "time": now, "source": source}))


def _read(store: Store, key: str) -> Draft | None:
    try:
        fields = json.loads(store.get(key) or "")
        is_known = fields["version"] == VERSION and isinstance(fields["source"], str)
        return Draft(float(fields["time"]), key, fields["source"]) if is_known else None
    except (ValueError, TypeError, KeyError):
        return None
