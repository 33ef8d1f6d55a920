"""Telling a caller how far a count is."""

from collections.abc import Callable

Progress = Callable[[float], object]  # is called with the fraction that is done


def ignore(fraction: float) -> None:
    """Be the `Progress` of a caller that gave none."""


def within(progress: Progress, low: float, high: float) -> Progress:
    """Return the `Progress` of a part of the work."""
    return lambda fraction: progress(low + (high - low) * fraction)
