"""The process in which a program runs. It only answers: the verdict is reached outside it.

BYTES CPU_SECONDS python FILE [KIND]    answers questions with a line of JSON each
BYTES CPU_SECONDS command WORD...       becomes that command
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO, cast

from mazepy.checking.answers import Kind, read_question
from mazepy.checking.program import Program


def main() -> None:
    memory, seconds, mode, *words = sys.argv[1:]
    _limit(int(memory), int(seconds))
    if mode == "command":
        os.execvp(words[0], words)
    _serve(Path(words[0]), cast(Kind, words[1]) if words[1:] else None)


def _limit(memory: int, seconds: int) -> None:
    """The limit on CPU time ends a program even if the checker itself was killed."""
    if sys.platform == "win32":
        return
    import resource

    # Not RLIMIT_AS: Java, Go and Node reserve far more address space than they use.
    limits = {resource.RLIMIT_DATA: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for name, most in limits.items():
        with suppress(ValueError, OverflowError):  # a stricter limit is in force already
            resource.setrlimit(name, (most, most))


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
