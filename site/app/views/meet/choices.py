"""The Meet view's settings."""

from app.state.settings import Setting
from mazepy.walker import Hand

_HANDS: dict[str, tuple[Hand, Hand]] = {
    "rr": ("right", "right"),
    "rl": ("right", "left"),
    "lr": ("left", "right"),
    "ll": ("left", "left"),
}

HANDS = Setting("hands", _HANDS["rr"], _HANDS.get, lambda hands: hands[0][0] + hands[1][0])
