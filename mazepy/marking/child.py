"""The process in which a program runs. It only answers: the verdict is reached outside it.

Its arguments are FILE [KIND]. It answers each question with a line of JSON.
"""

import json
import os
import sys
from pathlib import Path
from typing import TextIO, cast

from mazepy.checking.answers import Kind, read_question
from mazepy.checking.program import Program


def main() -> None:
    file, *kind = sys.argv[1:]
    _serve(Path(file), cast(Kind, kind[0]) if kind else None)


def _serve(file: Path, kind: Kind | None) -> None:
    questions, answers = _take_standard_streams()
    sys.argv = [str(file)]
    sys.path.append(str(file.resolve().parent))  # last, since a neighbour may be called queue.py
    sys.dont_write_bytecode = True
    program = Program(file.read_bytes(), kind, file=str(file.resolve()))
    print(json.dumps(program.load()), file=answers, flush=True)
    for header in questions:
        rows = [questions.readline() for _ in range(int(header.split()[0]))]
        answer = program.ask(read_question("".join([header, *rows])))
        print(json.dumps(answer), file=answers, flush=True)


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes for ourselves, so that whatever the program reads or prints does no harm."""
    ours = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    return ours
