"""The edge at which messages become words, and the page's ways of writing numbers."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from math import log10
from typing import NamedTuple

from mazepy.messages import Message, in_words, msg, plural

LONGEST_EXACT = 10**21

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Language(NamedTuple):
    """A compiled catalogue, or none for English. It can cross to a worker."""

    catalogue: bytes = b""
    is_right_to_left: bool = False


language = Language()
_catalogue = NullTranslations()


def speak(chosen: Language) -> None:
    """Word all messages in this language from now on."""
    global language, _catalogue
    language = chosen
    _catalogue = (
        GNUTranslations(BytesIO(chosen.catalogue)) if chosen.catalogue else NullTranslations()
    )


def worded(text: str) -> str:
    """Return a message as the reader should see it. Call this only as it is written out."""
    return str(in_words(text, _catalogue, right_to_left=language.is_right_to_left))


def label(value: float) -> str:
    """Write a distance briefly enough to fit in a cell."""
    return f"{value:.1f}".removesuffix(".0")


def size(rows: int, cols: int) -> str:
    return msg("{rows} × {cols}", rows=rows, cols=cols)


def large_number(number: int) -> str:
    """Write a number in full; or round it, if it is astronomical."""
    if number < LONGEST_EXACT:
        return f"{number:,}"
    exponent, fraction = divmod(log10(number), 1)
    power = f"{exponent:.0f}".translate(_RAISED)
    rounded = f"{min(10**fraction, 9.9):.1f} × 10{power}"
    return msg("about {number}", number=rounded)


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
