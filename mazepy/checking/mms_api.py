"""The module that a Python mouse gets from `import API`, unless it brings its own.

It imports nothing of mazepy, and `python mms_api.py Main.py` runs a mouse with it.
"""
# ruff: noqa: N816 (mms chose the names)

import sys
from collections.abc import Callable, Iterable


class MouseCrashedError(Exception):
    """A move ran into a wall."""


def command(args: Iterable[object], return_type: type | None = None) -> object:
    """Send one line. With a `return_type`, wait for the reply and convert it."""
    sys.stdout.write(" ".join(map(str, args)) + "\n")
    if return_type is None:
        return None
    sys.stdout.flush()
    reply = sys.stdin.readline().strip()
    return reply == "true" if return_type is bool else return_type(reply)


def _function(name: str, reply: type | None, *parameters: str) -> Callable[..., object]:
    def send(*given: object, **named: object) -> object:
        values = [*given, *(named.pop(each) for each in parameters[len(given) :] if each in named)]
        if named or len(values) > len(parameters):
            raise TypeError(f"API.{name} takes ({', '.join(parameters)})")
        answer = command([name, *(each for each in values if each is not None)], reply)
        if answer == "crash":
            raise MouseCrashedError
        return None if answer == "ack" else answer

    return send


mazeWidth = _function("mazeWidth", int)
mazeHeight = _function("mazeHeight", int)

wallFront = _function("wallFront", bool, "half_steps_away")
wallBack = _function("wallBack", bool, "half_steps_away")
wallLeft = _function("wallLeft", bool, "half_steps_away")
wallRight = _function("wallRight", bool, "half_steps_away")
wallFrontLeft = _function("wallFrontLeft", bool, "half_steps_away")
wallFrontRight = _function("wallFrontRight", bool, "half_steps_away")
wallBackLeft = _function("wallBackLeft", bool, "half_steps_away")
wallBackRight = _function("wallBackRight", bool, "half_steps_away")

moveForward = _function("moveForward", str, "distance")
moveForwardHalf = _function("moveForwardHalf", str, "num_half_steps")
turnLeft = turnLeft90 = _function("turnLeft", str)
turnRight = turnRight90 = _function("turnRight", str)
turnLeft45 = _function("turnLeft45", str)
turnRight45 = _function("turnRight45", str)

setWall = _function("setWall", None, "x", "y", "direction")
clearWall = _function("clearWall", None, "x", "y", "direction")
setColor = _function("setColor", None, "x", "y", "color")
clearColor = _function("clearColor", None, "x", "y")
clearAllColor = _function("clearAllColor", None)
setText = _function("setText", None, "x", "y", "text")
clearText = _function("clearText", None, "x", "y")
clearAllText = _function("clearAllText", None)

wasReset = _function("wasReset", bool)
ackReset = _function("ackReset", str)
getStat = _function("getStat", float, "stat")


def _run(file: str) -> None:
    import runpy
    import time
    from importlib.util import find_spec
    from os.path import dirname

    sys.argv, sys.path[0] = [file], dirname(file)  # noqa: PTH120 (pathlib is slow to import)
    if find_spec("API") is None:
        sys.modules["API"] = sys.modules[__name__]
    time.sleep = lambda _: None  # a pause is for a person to watch
    runpy.run_path(file, run_name="__main__")


if __name__ == "__main__":
    _run(sys.argv[1])
