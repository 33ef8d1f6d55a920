"""Numbers and messages as the page words them."""

from mazepy.formats import Reading

_OPTIONS_IN_PAGE = {
    "--invert": "“Swap walls and floor”",
    "use --start and --goal": "drag S and G",
    "give a line's y,x as --start and --goal": "drag S and G to the ends that a line gives",
    "use --start": "drag S",
    "use --goal": "drag G",
}


def label(value: float) -> str:
    """Write a distance briefly enough to fit in a cell."""
    return f"{value:.1f}".removesuffix(".0")


def share(part: int, whole: int) -> str:
    return "under 0.01%" if 0 < 10_000 * part < whole else f"{100 * part / whole:.3g}%"


def duration(seconds: float) -> str:
    if seconds < 1.5:
        return "about a second"
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return f"about {round(seconds / size):,} {unit}s"
    return f"about {round(seconds) if seconds < 20 else 5 * round(seconds / 5)} seconds"


def sentence(message: str) -> str:
    """Turn a message from the package into a sentence that names the page's own controls."""
    for option, control in _OPTIONS_IN_PAGE.items():
        message = message.replace(option, control)
    initial = message[:1] if message.startswith("mazepy") else message[:1].upper()
    return message and initial + message[1:].removesuffix(".") + "."


def understood(name: str, reading: Reading) -> str:
    """Say what an import found, and what it had to assume."""
    size = f"{reading.maze.rows} × {reading.maze.cols}"
    assumed = map(sentence, (*reading.notes, *reading.warnings))
    return " ".join([f"Opened {name}: {reading.format}, {size}.", *assumed])
