"""The process in which a Python program runs. It only answers: the verdict is reached outside it.

Its arguments are the file, the forbidden modules, and its `Brief` as JSON. Each request and each
reply is a line of JSON. A request is ["load", repair], ["ask", maze] or ["race", maze].
"""

import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TextIO

from mazepy.checking.answers import read_question
from mazepy.checking.conventions import Brief
from mazepy.checking.program import Program
from mazepy.checking.racing import race
from mazepy.checking.untrusted import parse


def main() -> None:
    file, forbidden, brief = Path(sys.argv[1]), sys.argv[2].split(), parse(Brief, sys.argv[3])
    if brief.task.name and sys.platform == "linux":  # or it could run `mazepy solve`
        with suppress(ImportError, OSError, RuntimeError):  # a trusted run may lack seccomp
            import_module("mazepy.marking.linux").refuse_other_programs()
    requests, replies = _take_standard_streams()
    sys.argv = [str(file)]
    sys.path.append(str(file.resolve().parent))  # last, since a neighbour may be called queue.py
    sys.dont_write_bytecode = True
    program = Program(file.read_bytes(), brief, file=str(file.resolve()), forbidden=forbidden)
    for action, text in map(json.loads, requests):
        reply: object
        if action == "load":
            reply = program.load(text)
        elif action == "race":
            reply = race(program, read_question(text))
        else:
            reply = program.ask(read_question(text))
        print(json.dumps(reply), file=replies, flush=True)


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes for ourselves, so that whatever the program reads or prints does no harm."""
    ours = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    return ours
