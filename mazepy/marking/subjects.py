"""Programs that are checked from outside their process, and how each language is compiled."""

import json
import re
import reprlib
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TypeVar

from mazepy.assignments.scoring import Racer
from mazepy.checking import candidates, experiment
from mazepy.checking.answers import Answer, Cause, Failure, failed, question
from mazepy.checking.candidates import Candidates
from mazepy.checking.conventions import MAZE_FILE, STREAMS, Brief, Convention, Loaded, as_text
from mazepy.checking.mice import is_mouse
from mazepy.checking.program import SECONDS_A_MAZE
from mazepy.checking.racing import Race
from mazepy.checking.replies import Reply, read
from mazepy.checking.surroundings import Repair
from mazepy.checking.untrusted import parse
from mazepy.errors import MazeError
from mazepy.marking.mice import MouseProcess, python_command
from mazepy.marking.process import Ending, Process
from mazepy.marking.sandbox import PYTHON, Sandbox
from mazepy.maze import Maze
from mazepy.messages import msg

T = TypeVar("T")

# A little longer than a Python program gives itself, since its own verdict names a line.
PATIENCE = SECONDS_A_MAZE + 3

_CHILD = "from mazepy.marking.child import main; main()"
_SECONDS_A_PROBE = 3
_SECONDS_TO_UNDERSTAND = 20  # a command, which is started again for each probe
_SLOWEST_START = 0.5  # seconds; up to this, starting a program again is not charged to it
_LONGEST_SOURCE = 1_000_000  # bytes that are searched for symbols
_INPUT_FILE = re.compile(r"""["'](?:\./)?(?!out)([\w-]{1,40}\.(?:txt|in))["']""")
_MOST_INPUT_FILES = 4
_MAIN = re.compile(r"\bmain\b")
_INPUT = re.compile(r"stdin|cin\b|scanf|get(c|s|line)|read|open|fstream|System\s*\.\s*in|File")

_SECONDS_TO_COMPILE = 60
_LONGEST_ERROR = 300
_CPP = [".cpp", ".cc", ".cxx"]
# Without ONLINE_JUDGE, which judges define, many programs read and write files of their own.
_C_OPTIONS = ("-O2", "-w", "-Wfatal-errors", "-DONLINE_JUDGE")
# These make Java start sooner, which matters when it starts for each maze.
_JAVA_OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
_JAVAC_OPTIONS = ("-Xmaxerrs", "1", "-nowarn", "-proc:none", "-encoding", "UTF-8")
_PUBLIC_CLASS = re.compile(rb"^public\s+(?:final\s+)?class\s+(\w{1,200})", re.MULTILINE)
_MAIN_METHOD = b"\x01\x00\x04main"  # as a class file holds that name
_MODULE_SYNTAX = re.compile(rb"^(import|export)\s", re.MULTILINE)
_ERROR = re.compile(r"\berror\b|undefined reference|multiple definition")


class CompileError(MazeError):
    """The program does not compile."""


class MissingToolError(MazeError):
    """The marker's machine lacks a tool, which is no fault of the program."""


def subject_of_file(
    sandbox: Sandbox, file: str, brief: Brief, forbidden: Collection[str] = ()
) -> "Outside | MouseProcess":
    """Raises `CompileError` or `MissingToolError`."""
    if Path(file).suffix.lower() not in SUFFIXES:
        copy = sandbox.add(file)
        if _is_mouse(sandbox, brief):
            return MouseProcess(sandbox, python_command(sandbox, copy))
        command = [*PYTHON, "-P", "-c", _CHILD, str(copy), " ".join(forbidden)]
        return PythonFile(sandbox, command, brief)
    try:
        command = build(sandbox, file)
    except CompileError:
        if _MAIN.search(source := _source_in(sandbox)) or _INPUT.search(source):
            raise
        command = []  # a function with no program round it is "not understood", and not wrong
    if command and _is_mouse(sandbox, brief):
        return MouseProcess(sandbox, command)
    return Command(sandbox, command, brief, is_typed=False)


def subject_of_command(
    sandbox: Sandbox, words: list[str], brief: Brief
) -> "Outside | MouseProcess":
    command = sandbox.add_command(words)
    if _is_mouse(sandbox, brief):
        return MouseProcess(sandbox, command)
    return Command(sandbox, command, brief, is_typed=True)


def _is_mouse(sandbox: Sandbox, brief: Brief) -> bool:
    return is_mouse(brief, _source_in(sandbox))


def _source_in(sandbox: Sandbox) -> str:
    """Return the text of the program's files."""
    files = (file for file in sandbox.own if file.is_file())
    contents = (file.read_bytes() for file in files if file.stat().st_size <= _LONGEST_SOURCE)
    return "\n".join(data.decode(errors="replace") for data in contents if b"\0" not in data)


class Outside(ABC):
    """A `Subject` in a process of its own."""

    def __init__(self, sandbox: Sandbox, command: list[str], brief: Brief) -> None:
        self._sandbox, self._command, self._brief = sandbox, command, brief
        self._seconds = self._deadline = self._last_deadline = 0.0
        self._process: Process | None = None
        self._loaded: Loaded | None = None  # once it is known, the program cannot change it
        self.clock = sandbox.clock

    def allow(self, seconds: float) -> None:
        """Give it so many seconds from now on, whatever it has used."""
        self._seconds, self._deadline = seconds, self.clock() + seconds
        self._last_deadline = self._deadline + seconds  # the most, with time to start given back

    def racer(self) -> Racer | None:
        """Return what counts the cells that it explores, if anything can."""
        return None

    @abstractmethod
    def load(self, repair: Repair = "") -> Loaded: ...

    @abstractmethod
    def ask(self, maze: Maze) -> Answer: ...

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None

    def _exchange(self, text: str, seconds: float, silence: Cause = "silence") -> str | Failure:
        process = self._process
        assert process is not None
        reply = process.exchange(text, min(seconds, self._deadline - self.clock()))
        failure = self._overtime()
        if not failure and reply is not None:
            return reply
        failure = failure or _failure_of(process.ending(), silence)
        self.close()
        return failure

    def _overtime(self) -> Failure | None:
        is_over = self.clock() >= self._deadline or self._sandbox.cancelled.is_set()
        return Failure("overtime", f"{self._seconds:g}", []) if is_over else None


def _failure_of(ending: Ending, silence: Cause = "silence") -> Failure:
    if ending.limit in ("time", "memory"):
        return Failure("memory" if ending.limit == "memory" else silence, "", [])
    return Failure("exit", ending.in_words(), [])


class PythonFile(Outside):
    """It is run by `child`, which is started again whenever it has ended."""

    _repair: Repair = ""

    def load(self, repair: Repair = "") -> Loaded:
        known, self._repair = self._loaded and self._loaded.convention, repair
        if self._loaded and (self._loaded.failure or not known):
            return self._loaded
        if self._process is None:
            brief = (
                self._brief._replace(stated=known._asdict(), kind=None) if known else self._brief
            )
            self._process = self._sandbox.start([*self._command, json.dumps(brief)])
        seconds = PATIENCE if known else PATIENCE + experiment.SECONDS
        loaded = self._request(Loaded, "load", repair, seconds)
        if isinstance(loaded, Failure):
            loaded = Loaded(known or Convention(), loaded)
        self._loaded = self._loaded or loaded
        return loaded._replace(convention=self._loaded.convention)

    def ask(self, maze: Maze) -> Answer:
        if self._process is None and (failure := self.load(self._repair).failure):
            return Answer([], failure=failure)
        answer = self._request(Answer, "ask", question(maze), PATIENCE)
        return Answer([], failure=answer) if isinstance(answer, Failure) else answer

    def racer(self) -> Racer:
        return self._race

    def _race(self, maze: Maze) -> Race:
        run: Race | Failure | None = self.load().failure if self._process is None else None
        run = run or self._request(Race, "race", question(maze), 2 * PATIENCE)
        return Race(Answer([], failure=run), 0, [], False) if isinstance(run, Failure) else run

    def _request(self, kind: type[T], action: str, text: str, seconds: float) -> T | Failure:
        reply = self._exchange(json.dumps([action, text]) + "\n", seconds)
        try:
            return reply if isinstance(reply, Failure) else parse(kind, reply)
        except MazeError:
            self.close()
            return Failure("garbled", reprlib.repr(reply), [])


class Command(Outside):
    """It is run once for each maze, unless it answers in our own form, one maze after another.

    If no convention fits a command that the user typed, our own form is assumed.
    """

    def __init__(self, sandbox: Sandbox, command: list[str], brief: Brief, is_typed: bool) -> None:
        super().__init__(sandbox, command, brief)
        self._is_typed, self._has_answered = is_typed, False
        self._start_seconds: float | None = None  # the least time that a run has taken
        self._files: list[str] = []  # input files that its source names; each gets the maze

    def load(self, repair: Repair = "") -> Loaded:
        self.close()
        self._loaded = self._loaded or self._understand()
        # Only Python can be repaired.
        return self._loaded._replace(failure=Failure("error", "", [])) if repair else self._loaded

    def ask(self, maze: Maze) -> Answer:
        convention = self._loaded and self._loaded.convention
        assert convention is not None
        if convention.form != "maze":
            return read(convention, maze, self._run(convention, maze, PATIENCE))
        self._process = self._process or self._sandbox.start(self._command)
        silence: Cause = "silence" if self._has_answered else "unflushed"
        line = self._exchange(question(maze), PATIENCE, silence)
        if isinstance(line, Failure):
            return Answer([], failure=line)
        self._has_answered = True
        answer = read(convention, maze, Reply({"printed": line}))
        if answer.failure:
            self.close()
            return failed("garbled", reprlib.repr(line))
        return answer

    def _understand(self) -> Loaded:
        task, stated, kind = self._brief
        task = task._replace(kind=kind or task.kind)
        source = _source_in(self._sandbox)
        if not self._is_typed and not _INPUT.search(source):
            return Loaded(None)
        self._files = [*dict.fromkeys(_INPUT_FILE.findall(source))][:_MOST_INPUT_FILES]
        stream = STREAMS["meets" if task.kind == "meets" else "solve"]
        insisted = candidates.required(source, task, is_script=True)
        others = (
            [Candidates([insisted])]
            if insisted
            else candidates.for_any_language(source, task, stated)
        )
        otherwise = insisted or (stream if self._is_typed else None)

        def probe(candidate: Convention, maze: Maze) -> Reply:
            return self._run(candidate, maze, _SECONDS_A_PROBE)

        groups = chain([Candidates([stream])], others)
        return experiment.find(
            groups, probe, task, stated, otherwise, self.clock, _SECONDS_TO_UNDERSTAND
        )

    def _run(self, convention: Convention, maze: Maze, seconds: float) -> Reply:
        if failure := self._overtime():
            return Reply({}, failure)
        text, began = as_text(convention, maze), monotonic()
        seconds = min(seconds, self._deadline - self.clock())
        arguments = [MAZE_FILE] if convention.reads == "file" else []
        files = dict.fromkeys([*arguments, *self._files], text)
        typed = "" if arguments else text
        run = self._sandbox.run(self._command, typed, seconds, arguments=arguments, files=files)
        taken, ending = monotonic() - began, run.ending
        if not ending.limit:
            self._start_seconds = min(taken, self._start_seconds or _SLOWEST_START)
            self._deadline = min(self._deadline + self._start_seconds, self._last_deadline)
        failure = self._overtime()
        # A `main` that returns nothing may still have printed the right answer.
        has_crashed = ending.limit or ending.status < 0 or (ending.status and ending.complaint)
        if has_crashed or (ending.status and not run.output.strip()):
            failure = failure or _failure_of(ending)
        return Reply({"printed": run.output}, failure)


# Compiling


def build(sandbox: Sandbox, file: str | Path) -> list[str]:
    """Copy in a file with one of the `SUFFIXES`, and compile it. Return the command to run."""
    return _BUILDERS[Path(file).suffix.lower()](sandbox, sandbox.add(file))


def _c_or_cpp(sandbox: Sandbox, source: Path) -> list[str]:
    """A helper such as queue.c is compiled too, unless the program includes it."""
    if source.suffix.lower() in _CPP:
        compiler, suffixes = _tool(source, "c++", "g++", "clang++"), _CPP
    else:
        compiler, suffixes = _tool(source, "cc", "gcc", "clang"), [".c"]
    text = source.read_bytes()
    helpers = [
        str(sandbox.scratch / file.relative_to(sandbox.own[0].parent))
        for file in sandbox.own[1:]
        if file.suffix in suffixes and f'{file.name}"'.encode() not in text
    ]
    program = sandbox.scratch / ("program.exe" if sys.platform == "win32" else "program")
    _compile(sandbox, [compiler, *_C_OPTIONS, "-o", str(program), str(source), *helpers, "-lm"])
    program.chmod(0o700)  # a confined compiler cannot do this
    return [str(program)]


def _java(sandbox: Sandbox, source: Path) -> list[str]:
    compiler, java = _tool(source, "javac"), _tool(source, "java")
    classes, text = sandbox.scratch / ".classes", source.read_bytes()
    classes.mkdir()
    # The file must be named after its public class, but submissions are named after students.
    name = public[1].decode() if (public := _PUBLIC_CLASS.search(text)) else source.stem
    (renamed := classes / f"{name}.java").write_bytes(text)
    options = [f"-J{option}" for option in _JAVA_OPTIONS]
    options += [*_JAVAC_OPTIONS, "-sourcepath", str(source.parent)]
    _compile(sandbox, [compiler, *options, "-d", str(classes), str(renamed)])
    mains = [file for file in classes.rglob("*.class") if _MAIN_METHOD in file.read_bytes()]
    if not mains:
        raise CompileError(msg("it has no main method"))
    main = min(mains, key=lambda file: (file.stem != name, file))
    qualified = ".".join(main.relative_to(classes).with_suffix("").parts)
    return [java, *_JAVA_OPTIONS, "-cp", str(classes), qualified]


def _javascript(sandbox: Sandbox, source: Path) -> list[str]:
    if _MODULE_SYNTAX.search(source.read_bytes()):
        (sandbox.scratch / "package.json").write_text('{"type": "module"}')
    return [_tool(source, "node", "nodejs"), str(sandbox.scratch / source.name)]


def _tool(source: Path, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise MissingToolError(
        msg("{file} needs {tool}, which is not on PATH", file=source.name, tool=names[0])
    )


def _compile(sandbox: Sandbox, command: list[str]) -> None:
    ending = sandbox.compile(command, _SECONDS_TO_COMPILE).ending
    if ending.limit:
        raise CompileError(msg("the compiler needs too much time or memory"))
    if ending.status != 0:
        first = next(filter(_ERROR.search, ending.errors.splitlines()), ending.in_words())
        without_folders = re.sub(re.escape(str(sandbox.scratch)) + r".(\.classes.)?", "", first)
        raise CompileError(without_folders[:_LONGEST_ERROR])


_BUILDERS: dict[str, Callable[[Sandbox, Path], list[str]]] = {
    **dict.fromkeys((".c", *_CPP), _c_or_cpp),
    ".java": _java,
    **dict.fromkeys((".js", ".mjs", ".cjs"), _javascript),
}
SUFFIXES = tuple(_BUILDERS)
