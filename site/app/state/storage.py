"""Text that outlives the page."""

from typing import Protocol


class Store(Protocol):
    """Shared by all tabs. A store that is full or denied says so, and never raises."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> bool:
        """Keep a text, or with None drop it. Tell whether that worked."""

    def keys_from(self, prefix: str) -> list[str]: ...
