"""The Count view's settings."""

from app.state.settings import Setting, one_of, whole_number
from mazepy.counting import METHODS


def _parse_size(text: str) -> tuple[int, int] | None:
    rows, _, cols = map(whole_number, text.partition("x"))
    return None if rows is None or cols is None else (rows, cols)


SIZE = Setting("size", (5, 5), _parse_size, lambda size: f"{size[0]}x{size[1]}")
METHOD = one_of("method", METHODS, "auto")
