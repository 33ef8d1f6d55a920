"""From playbacks to the bytes of a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from mazepy.drawing.animation.changes import patch
from mazepy.drawing.animation.colours import PALETTE
from mazepy.drawing.animation.gif import GifWriter
from mazepy.drawing.animation.lettering import Lettering, fitted
from mazepy.drawing.animation.limits import MOST_BYTES
from mazepy.drawing.animation.painting import Painter
from mazepy.drawing.animation.playbacks import Playback
from mazepy.drawing.animation.svg import SvgWriter
from mazepy.drawing.png import encode_png
from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.rooms import Rooms

# In hundredths of a second.
_SHORTEST_FRAME = 6
_LONGEST_FRAME = 50
_LAST_FRAME = 250


def render(
    playbacks: Sequence[Playback],
    format: str,
    rooms: Rooms | None,
    *,
    step: int | None = None,
    seconds: float = 8,
    lettering: Lettering = fitted,
    progress: Callable[[float], object] | None = None,
) -> bytes:
    """Return a "gif" or an "svg" of all the steps; or of one `step`, which may be a "png" too."""
    painter = Painter(playbacks, rooms, lettering)
    length = max(playback.length for playback in playbacks)
    if step is not None and step > length:
        raise MazeError(
            msg("the last step is {last:,}, so there is no step {step:,}", last=length, step=step)
        )
    if format == "png":
        return encode_png([row.tobytes() for row in painter.paint(step or 0)], PALETTE)
    steps = _spread(length, seconds) if step is None else [step]
    delay = min(max(round(100 * seconds / max(len(steps) - 1, 1)), _SHORTEST_FRAME), _LONGEST_FRAME)
    duration = delay * (len(steps) - 1) + _LAST_FRAME
    size = painter.width, painter.height
    writer = GifWriter(*size) if format == "gif" else SvgWriter(*size, duration)
    data, before = bytearray(writer.opening), None
    for index, each in enumerate(steps, 1):
        picture = painter.paint(each)
        ends = duration if index == len(steps) else index * delay
        data += writer.frame(patch(before, picture), (index - 1) * delay, ends)
        if len(data) > MOST_BYTES:
            raise MazeError(
                msg(
                    "the file would be over {limit} MB; try GIF, fewer seconds or a smaller maze",
                    limit=MOST_BYTES // 10**6,
                )
            )
        before = picture
        if progress:
            progress(index / len(steps))
    return bytes(data + writer.closing)


def _spread(length: int, seconds: float) -> list[int]:
    """Pick the steps to show: evenly from the first to the last, and all if there is time."""
    gaps = min(length, max(int(100 * seconds / _SHORTEST_FRAME), 1))
    return [length * index // gaps for index in range(gaps + 1)] if gaps else [0]
