"""The module that a Python mouse gets from `import API`, unless it brings its own.

It imports nothing of mazepy. `python mms_api.py Main.py` runs a mouse with it.
"""

import sys
from collections.abc import Callable


class MouseCrashedError(Exception):
    """A move ran into a wall."""


def _send(*words: object) -> None:
    sys.stdout.write(" ".join([str(word) for word in words if word is not None]) + "\n")


def _ask(*words: object) -> str:
    _send(*words)
    sys.stdout.flush()
    return sys.stdin.readline().strip()


def _sense(name: str) -> Callable[..., bool]:
    return lambda half_steps_away=None: _ask(name, half_steps_away) == "true"


def _act(name: str, count: object = None) -> None:
    if _ask(name, count) == "crash":
        raise MouseCrashedError


mazeWidth = lambda: int(_ask("mazeWidth"))
mazeHeight = lambda: int(_ask("mazeHeight"))

wallFront, wallBack = _sense("wallFront"), _sense("wallBack")
wallLeft, wallRight = _sense("wallLeft"), _sense("wallRight")
wallFrontLeft, wallFrontRight = _sense("wallFrontLeft"), _sense("wallFrontRight")
wallBackLeft, wallBackRight = _sense("wallBackLeft"), _sense("wallBackRight")

moveForward = lambda distance=None: _act("moveForward", distance)
moveForwardHalf = lambda num_half_steps=None: _act("moveForwardHalf", num_half_steps)
turnLeft = turnLeft90 = lambda: _act("turnLeft")
turnRight = turnRight90 = lambda: _act("turnRight")
turnLeft45 = lambda: _act("turnLeft45")
turnRight45 = lambda: _act("turnRight45")

setWall = lambda x, y, direction: _send("setWall", x, y, direction)
clearWall = lambda x, y, direction: _send("clearWall", x, y, direction)
setColor = lambda x, y, color: _send("setColor", x, y, color)
clearColor = lambda x, y: _send("clearColor", x, y)
clearAllColor = lambda: _send("clearAllColor")
setText = lambda x, y, text: _send("setText", x, y, str(text))
clearText = lambda x, y: _send("clearText", x, y)
clearAllText = lambda: _send("clearAllText")

wasReset = lambda: _ask("wasReset") == "true"
ackReset = lambda: _act("ackReset")
getStat = lambda stat: float(_ask("getStat", stat))


def _run(file: str) -> None:
    import os
    import runpy
    import time
    from importlib.util import find_spec

    sys.argv, sys.path[0] = [file], os.path.dirname(file)
    if find_spec("API") is None:
        sys.modules["API"] = sys.modules[__name__]
    time.sleep = lambda _: None  # a pause is for a person to watch
    runpy.run_path(file, run_name="__main__")


if __name__ == "__main__":
    _run(sys.argv[1])
