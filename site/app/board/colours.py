"""Palettes of the theme's colours, and the lookup tables from a cell's byte to its pixel."""

from collections.abc import Callable

from mazepy.drawing.shapes import Blend, Palette

Tables = tuple[bytes, ...]  # for red, green, blue and alpha, the value at each byte


def ramp(first: str, last: str, count: int) -> Palette:
    return tuple(Blend(first, last, at / (count - 1)) for at in range(count))


def tables(palette: Palette, colour_of: Callable[[str], str]) -> Tables:
    """Build a palette's tables from colours written as #rrggbb or #rrggbbaa."""

    def rgba(entry: str | Blend | None) -> bytes:
        if entry is None:
            return bytes(4)
        if isinstance(entry, str):
            return bytes.fromhex(colour_of(entry)[1:].ljust(8, "f"))
        pairs = zip(rgba(entry.first), rgba(entry.last), strict=True)
        return bytes(round(a + (b - a) * entry.share) for a, b in pairs)

    channels = zip(*map(rgba, palette), strict=True)
    return tuple(bytes(channel).ljust(256, b"\0") for channel in channels)
