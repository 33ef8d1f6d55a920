"""Runs a user's Python in this process, within limits. Keeping it harmless is the caller's job."""

import __future__

import ast
import random
import sys
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from importlib.util import decode_source
from itertools import chain, groupby
from traceback import TracebackException, walk_stack, walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any

from mazepy.checking import candidates, experiment, outline, walking
from mazepy.checking.answers import KINDS, Answer, Cause, Failure, Kind, SourceLine, kinds_defined
from mazepy.checking.budget import TICK, Budget, Spent, with_ticks
from mazepy.checking.candidates import Candidates
from mazepy.checking.conventions import (
    NATIVE,
    Brief,
    Convention,
    Loaded,
    arguments,
    as_text,
    is_native,
    settings,
    takes_one_maze,
    task_for,
)
from mazepy.checking.guard import Guard
from mazepy.checking.replies import LONGEST_DETAIL, Reply, plain, read, shown
from mazepy.checking.surroundings import (
    REPAIR_NAMES,
    Repair,
    guarded,
    judges_builtins,
    repaired,
    surroundings,
)
from mazepy.checking.tasks import UNNAMED
from mazepy.checking.walking import MisstepError, Role
from mazepy.maze import Cell, Maze
from mazepy.rooms import AnyMaze

FILENAME = "<program>"
MODULE = "program"  # not "__main__", so that the code under that guard is left out
SECONDS_A_MAZE = 5  # in a check
RUN_SECONDS = 8  # on a maze of the user's choosing
MAX_DEPTH = 3000  # calls
AS_IT_STANDS = Convention(place="printed")

_PROBE_TICKS = 20_000
_PROBE_SECONDS = 2
_MOST_PLACES = 20
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


def tick_limit(maze: AnyMaze) -> int:
    """Return the turns of loops and calls allowed in a check: enough for a quadratic solver."""
    return 500_000 + 10 * len(maze.cells) ** 2


class Program:
    """A Python source. Its convention is found when it is first loaded, as far as not stated.

    Under a named task it may use neither our solvers nor the `forbidden` modules.
    """

    def __init__(
        self,
        source: str | bytes,
        brief: Brief = Brief(),  # noqa: B008
        depth: int = MAX_DEPTH,
        file: str = f"{MODULE}.py",
        forbidden: Collection[str] = (),
    ) -> None:
        self.source, self._depth, self._file = source, depth, file
        self._task, self._stated, self._wanted = brief
        self.convention = NATIVE[brief.kind or "solve"]
        self.trails: list[list[Cell]] = []  # of the walk that is under way, or was last
        self._loaded: Loaded | None = None
        self._repair: Repair = ""
        self._own_depth = 0  # a recursion limit that the program has set
        self._compiled = cache(self._compile)
        self.given: dict[str, Any] = {}  # global names that the source finds ready
        self._guard, self._refused = Guard(forbidden), Loaded(None)
        self._builtins = self._guard.allowed(judges_builtins())
        self._modules: list[ModuleType] = []
        self._budget = Budget(None, 0, self._stop)
        self._failure: Failure | None = None

    @property
    def kind(self) -> Kind:
        return task_for(self._task, self.convention).kind

    def understand(self) -> Loaded:
        """Find the convention, the first time. This may try the program on other mazes."""
        self._loaded = self._loaded or self._understand()
        return self._loaded

    def load(self, repair: Repair = "") -> Loaded:
        """Start the program afresh, so that it remembers no earlier maze."""
        self._repair, self._modules = repair, []
        if (found := self.understand()).convention is None or found.failure:
            return found
        self.convention, self._modules, self._failure = found.convention, [], None
        if is_native(self.convention):
            with self._limited(None, SECONDS_A_MAZE):
                self._execute(self.convention, {})
        return Loaded(self.convention, self._failure)

    def ask(self, maze: Maze) -> Answer:
        return self.answer(maze, tick_limit(maze), SECONDS_A_MAZE)

    def answer(self, maze: Maze, ticks: int | None, seconds: float, role: Role = "alone") -> Answer:
        """Call the program, which must have loaded."""
        answer = Answer([])
        with self._limited(ticks, seconds):
            if self.convention == NATIVE["walk"]:
                self.trails = [answer.path] if role == "alone" else [answer.path, []]
                walking.walk(maze, self._walkers(role), self.trails)
            else:
                answer = read(self.convention, maze, Reply(self._run(self.convention, maze)))
        return answer._replace(failure=self._failure) if self._failure else answer

    def run_as_it_stands(self, seconds: float) -> Failure | None:
        """Run the whole file as `python FILE` would, with no input."""
        with (
            self._limited(None, seconds),
            surroundings(self._builtins, "", ""),
            suppress(SystemExit),
        ):
            self._execute(AS_IT_STANDS, {})
        self._modules = []
        return self._failure

    def _understand(self) -> Loaded:
        with self._limited(None, SECONDS_A_MAZE):
            self.source = (
                self.source if isinstance(self.source, str) else decode_source(self.source)
            )
            self.source = self.source.removeprefix("\ufeff")
            self._compiled("", True, "")
        if self._failure:
            return Loaded(self.convention, self._failure)
        source, task, stated = str(self.source), self._task, self._stated
        tree, wanted = ast.parse(source), KINDS if task.name in UNNAMED else (task.kind,)
        kinds = [kind for kind in outline.native_kinds(tree) if kind in wanted and not stated]
        is_plainly_ours = kinds and (
            "open_sides" in source or (outline.asks_a_maze(tree) and "class " not in source)
        )
        if is_plainly_ours and not self._wanted and kinds[0] in kinds_defined(source):
            return Loaded(NATIVE[kinds[0]])  # with no need to run it
        if self._wanted or is_plainly_ours:
            return self._as_native([self._wanted] if self._wanted else wanted)
        insisted = None if kinds else candidates.required(source, task, is_script=False)
        groups = (
            [Candidates([insisted])]
            if insisted
            else candidates.for_python(source, tree, task, stated)
        )
        ours = [Candidates([NATIVE[kind]]) for kind in kinds[:1] if kind != "walk"]
        if kinds[:1] == ["meets"]:
            task = task._replace(kind="meets")
        try:
            found = experiment.find(chain(ours, groups), self._probe, task, stated, insisted)
        except Spent:  # in a property of what the program returned
            found = Loaded(None, self._failure)
        if found.convention is None and not stated:
            native = self._as_native(wanted)
            found = native if kinds or not native.failure else found
        return self._refused if found.convention is None and self._refused.failure else found

    def _as_native(self, wanted: Iterable[Kind]) -> Loaded:
        defined: list[Kind] = []
        with self._limited(None, SECONDS_A_MAZE), surroundings({}, "", ""):
            names = self._execute(NATIVE["solve"], {})
            defined = [kind for kind in wanted if callable(names.get(kind))]
            # `from mazepy import solve` does not make a program a solver.
            defined.sort(key=lambda kind: getattr(names[kind], "__module__", "") != MODULE)
        if defined:
            return Loaded(NATIVE[defined[0]])
        return Loaded(self.convention, self._failure or Failure("missing", next(iter(wanted)), []))

    def _probe(self, candidate: Convention, maze: Maze) -> Reply:
        self._modules, held = [], {}
        with self._limited(_PROBE_TICKS, _PROBE_SECONDS), surroundings({}, "", ""):
            held = self._run(candidate, maze)
            if repr(held.get("grid")) == repr(arguments(candidate, maze)["grid"]):
                del held["grid"]  # unchanged, it cannot hold the answer
        return Reply(held, self._failure, self._budget.used)

    def _run(self, convention: Convention, maze: Maze) -> dict[str, Any]:
        """Give the program a maze, and return all that might hold its answer."""
        if is_native(convention):
            names = vars(self._modules[0]) if self._modules else self._execute(convention, {})
            return {"result": plain(names[convention.call.partition("(")[0]](maze))}
        values, result = arguments(convention, maze), None
        if self._repair == "guarded":
            values["grid"] = guarded(values["grid"], convention)
        text = as_text(convention, maze) if convention.reads else ""
        with surroundings(self._builtins, convention.reads, text) as printed:
            try:
                if takes_one_maze(convention) or not self._modules:
                    self._modules = []
                    self._execute(convention, values)
                if convention.call:
                    result = plain(_evaluate(convention.call, vars(self._modules[0]), values))
            except SystemExit as ending:
                print(ending.code if isinstance(ending.code, str) else "", end="")
            except Exception as error:
                if not self._is_on_purpose(error):
                    raise
                return {}
        left = {name: values.get(name) for name in ("found", "blank", "self", "grid")}
        return {"result": result, "printed": printed.getvalue(), **left}

    def _is_on_purpose(self, error: Exception) -> bool:
        """Tell whether the program raised this itself, as its way to say that there is no route."""
        *_, (frame, line) = walk_tb(error.__traceback__)
        if frame.f_code.co_filename != FILENAME or isinstance(
            error, NotImplementedError | NameError
        ):
            return False
        return line in outline.lines_that_raise(str(self.source))

    def _walkers(self, role: Role) -> list[walking.Choose]:
        """Each walker gets a module of its own, since it may remember things in globals."""
        self._modules = []
        parts = ["alone"] if role == "alone" else ["a", "b"]
        return [
            self._execute(self.convention, {})["walk"]
            if role in (part, "both")
            else walking.right_hand
            for part in parts
        ]

    def _execute(self, convention: Convention, values: dict[str, Any]) -> dict[str, Any]:
        """Run the top level: all of it, or for a call, what the functions need."""
        is_ours = is_native(convention)
        module = ModuleType(MODULE if convention.call else "__main__")
        sys.modules[MODULE] = module  # dataclasses look their module up
        names = vars(module)
        names |= {"__file__": self._file, TICK: self._budget.tick, **REPAIR_NAMES, **self.given}
        names |= {} if is_ours else {"__builtins__": self._builtins}
        names |= {name: _evaluate(each, {}, values) for name, each in settings(convention).items()}
        self._modules.append(module)
        is_whole = is_ours or not convention.call
        for code in self._compiled(convention.sets, is_whole, self._repair):
            # A library that is missing, such as one for drawing, may not be needed.
            with suppress(*(() if is_whole else (ImportError,))):
                exec(code, names)
        if self._depth == MAX_DEPTH:
            self._own_depth = sys.getrecursionlimit()
        return names

    def _compile(self, sets: str, is_whole: bool, repair: Repair) -> list[CodeType]:
        tree = repaired(ast.parse(self.source, FILENAME), repair)
        given = set(settings(Convention(sets=sets)))
        outline.drop_assignments(tree, given)
        parts = (
            [tree.body] if is_whole else [[each] for each in outline.without_driver(tree, given)[0]]
        )
        flags = 0 if is_whole else _LAZY_ANNOTATIONS
        return [
            compile(with_ticks(ast.Module(part, [])), FILENAME, "exec", flags, True, optimize=0)
            for part in parts
        ]

    @contextmanager
    def _limited(self, ticks: int | None, seconds: float) -> Iterator[None]:
        """Run the block on a new budget, and leave in `_failure` whatever went wrong first."""
        self._failure, self._budget = None, Budget(ticks, seconds, self._stop)
        for module in self._modules:
            setattr(module, TICK, self._budget.tick)
        random.seed(0)
        usual_depth = sys.getrecursionlimit()
        sys.setrecursionlimit(max(self._depth, self._own_depth))
        try:
            with self._guard.up() if self._task.name else nullcontext():
                yield
        except BaseException as error:
            self._failure = self._failure or _failure_of(error)
        finally:
            sys.setrecursionlimit(usual_depth)
        if self._guard.refusal:
            self._failure = _failure_of(self._guard.refusal)
            self._refused = Loaded(self.convention, self._failure)

    def _stop(self, cause: Cause, frame: FrameType) -> None:
        self._failure = Failure(cause, "", _places(list(walk_stack(frame))[::-1]))


def _evaluate(expression: str, names: dict[str, Any], values: dict[str, Any]) -> Any:
    """Evaluate with the `values` over the program's `names`. A method's object becomes `self`."""
    code, called = _expression(expression)
    scope = {name: value for name, value in values.items() if name not in called}
    try:
        # A comprehension sees only the first of these, and only the second stays up to date.
        return eval(code, names | scope, ChainMap(scope, names))
    finally:
        values["self"] = scope.get("self")


@cache
def _expression(text: str) -> tuple[CodeType, set[str]]:
    tree = ast.parse(text.strip(), "<call>", "eval")
    calls = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    if isinstance(tree.body, ast.Call) and isinstance(method := tree.body.func, ast.Attribute):
        method.value = ast.NamedExpr(ast.Name("self", ast.Store()), method.value)
    code = compile(ast.fix_missing_locations(tree), "<call>", "eval")
    return code, {each.id for each in calls if isinstance(each, ast.Name)}


def _failure_of(error: BaseException) -> Failure:
    if isinstance(error, MisstepError):
        return Failure(error.cause, shown(error.choice), [])
    places = _places(walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and not places and error.filename != "<call>":
        return Failure("syntax", error.msg, [SourceLine("<module>", max(error.lineno or 1, 1))])
    if isinstance(error, RecursionError | MemoryError):
        return Failure("memory" if isinstance(error, MemoryError) else "recursion", "", places)
    summary = TracebackException.from_exception(error, limit=0)
    detail = "".join(summary.format_exception_only()).strip().removeprefix("mazepy.errors.")
    cause: Cause = "input" if isinstance(error, EOFError) else "error"
    if detail.startswith("TypeError: '<' not supported between instances"):
        cause = "compare"
    return Failure(cause, detail[:LONGEST_DETAIL], places)


def _places(frames: Iterable[tuple[FrameType, int]]) -> list[SourceLine]:
    own = [
        (frame.f_code.co_name, line or frame.f_code.co_firstlineno)
        for frame, line in frames
        if frame.f_code.co_filename == FILENAME
    ]
    places = [SourceLine(*place, len(list(repeats))) for place, repeats in groupby(own)]
    return places[-_MOST_PLACES:]
