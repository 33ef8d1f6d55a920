"""The playback position."""

AUTO_SECONDS = 10  # how long a playback lasts at automatic speed
SLOWEST_AUTO = 2.5  # steps a second
LONGEST_TICK = 0.25  # seconds; a tab that was hidden goes on from where it was


class Clock:
    """Counts steps from 0 to `length`. Until it is first moved it rests on the answer."""

    def __init__(self, step: int | None = None) -> None:
        self.length = 0
        self.playing = False
        self._position: float | None = step

    @property
    def step(self) -> int | None:
        """The step to show, or None for the answer alone."""
        return None if self.wanted is None else min(self.wanted, self.length)

    @property
    def wanted(self) -> int | None:
        """The step that was asked for, which may be before the length is known."""
        return None if self._position is None else int(self._position)

    @property
    def shown(self) -> int:
        return self.length if self.step is None else self.step

    def toggle(self) -> None:
        """Pause, or play: from the beginning if there is nothing ahead."""
        if not self.playing and self.shown >= self.length:
            self._position = 0
        self.playing = not self.playing

    def rest(self) -> None:
        """Go back to showing the answer alone."""
        self.playing, self._position = False, None

    def seek(self, step: int) -> None:
        self.playing = False
        self._position = max(step, 0)  # just after an edit, the length is not known yet

    def nudge(self, steps: int) -> None:
        """Step either way. Forward from the answer begins at step 0, before any move."""
        self.seek(0 if self.step is None and steps > 0 else self.shown + steps)

    def tick(self, seconds: float, speed: str) -> None:
        if not self.playing or self._position is None:
            return
        rate = max(self.length / AUTO_SECONDS, SLOWEST_AUTO) if speed == "auto" else int(speed)
        self._position = min(self._position + rate * min(seconds, LONGEST_TICK), self.length)
        self.playing = self._position < self.length
