"""The edge at which messages become words, and the page's ways of writing numbers."""

from gettext import NullTranslations
from math import log10

from mazepy.messages import Catalogue, Message, in_words, msg, plural

LONGEST_EXACT = 10**21

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

catalogue: Catalogue = NullTranslations()


def worded(text: str) -> str:
    """Return a message as the reader should see it. Only the browser layer calls this."""
    return str(in_words(text, catalogue))


def label(value: float) -> str:
    """Write a distance briefly enough to fit in a cell."""
    return f"{value:.1f}".removesuffix(".0")


def size(rows: int, cols: int) -> str:
    return f"{rows} × {cols}"


def large_number(number: int) -> str:
    """Write a number in full; or round it, if it is astronomical."""
    if number < LONGEST_EXACT:
        return f"{number:,}"
    exponent, fraction = divmod(log10(number), 1)
    power = f"{exponent:.0f}".translate(_RAISED)
    return msg("about {number}", number=f"{min(10**fraction, 9.9):.1f} × 10{power}")


def share(part: int, whole: int) -> str:
    return msg("under 0.01%") if 0 < 10_000 * part < whole else f"{100 * part / whole:.3g}%"


def duration(seconds: float) -> Message:
    if seconds >= 1.5 * 86_400:
        return plural("about {count:,} day", "about {count:,} days", round(seconds / 86_400))
    if seconds >= 1.5 * 3_600:
        return plural("about {count} hour", "about {count} hours", round(seconds / 3_600))
    if seconds >= 1.5 * 60:
        return plural("about {count} minute", "about {count} minutes", round(seconds / 60))
    rounded = max(round(seconds), 1) if seconds < 20 else 5 * round(seconds / 5)
    return plural("about {count} second", "about {count} seconds", rounded)
