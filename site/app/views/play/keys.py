"""What each key does in a game. Keys are known by their place, whatever the keyboard's layout."""

from mazepy.maze import DIRECTIONS

_CODES = (
    "ArrowUp KeyW Numpad8",
    "ArrowLeft KeyA Numpad4",
    "ArrowRight KeyD Numpad6",
    "ArrowDown KeyS Numpad2",
    "KeyQ Numpad7",
    "KeyE Numpad9",
    "KeyZ Numpad1",
    "KeyC Numpad3",
)

HEADINGS = {
    code: heading
    for heading, codes in zip(DIRECTIONS, _CODES, strict=True)
    for code in codes.split()
}
