"""The process in which a Python program runs. It only answers: the verdict is reached outside it.

Its arguments are the file and its `Brief` as JSON. It reads "load REPAIR" or a maze, and replies
to each with a line of JSON.
"""

import json
import os
import sys
from pathlib import Path
from typing import TextIO

from mazepy.checking.answers import read_question
from mazepy.checking.conventions import Brief
from mazepy.checking.program import Program
from mazepy.checking.repairs import Repair
from mazepy.checking.untrusted import parse


def main() -> None:
    file, brief = Path(sys.argv[1]), parse(Brief, sys.argv[2])
    questions, answers = _take_standard_streams()
    sys.argv = [str(file)]
    sys.path.append(str(file.resolve().parent))  # last, since a neighbour may be called queue.py
    sys.dont_write_bytecode = True
    program = Program(file.read_bytes(), brief, file=str(file.resolve()))
    for header in questions:
        first, _, rest = header.partition(" ")
        reply: object
        if first == "load":
            reply = program.load(parse(Repair, rest))  # type: ignore[arg-type]
        else:
            rows = [questions.readline() for _ in range(int(first))]
            reply = program.ask(read_question("".join([header, *rows])))
        print(json.dumps(reply), file=answers, flush=True)


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes for ourselves, so that whatever the program reads or prints does no harm."""
    ours = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    return ours
