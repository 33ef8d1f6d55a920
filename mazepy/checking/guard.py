"""Keeps a program from using our own solvers, or a module that its task forbids.

There are too many ways to import a function, so the guard refuses the call and not the import.
It runs in the program's own process, so a program that is written to undo it can do so.
"""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType, ModuleType
from typing import Any, NoReturn

from mazepy.messages import msg

_SOLVING_MODULES = ("mazepy.search", "mazepy.meeting", "mazepy.checking.listings")
_SOLVING_FUNCTIONS = ("least_cost", "count_shortest", "_fewest_moves", "lap")  # in other modules
_IMPORTERS = ("importlib", "_frozen_importlib", "_frozen_importlib_external", "pkgutil")
_LIBRARIES = {*sys.stdlib_module_names, "mazepy", "app", "numpy"}
_OWN_SOLVER = msg("mazepy’s own solvers earn nothing in a task")

Names = dict[str, Any]


class Guard:
    """`refusal` is the first error that it raised while `up`, even if the program caught it."""

    def __init__(self, forbidden: Collection[str]) -> None:
        self._forbidden = tuple(forbidden)
        self._is_up, self._modules_seen = False, 0
        self._swaps: list[tuple[Names, Names, Names]] = []  # a namespace, stand-ins and originals
        self._watched: list[ModuleType] = []
        self.refusal: Exception | None = None

        def get_attribute(module: ModuleType, name: str) -> Any:
            self._check_use(ModuleType.__getattribute__(module, "__name__"), sys._getframe(1))
            return ModuleType.__getattribute__(module, name)

        self._watched_type = type("Forbidden", (ModuleType,), {"__getattribute__": get_attribute})

    @contextmanager
    def up(self) -> Iterator[None]:
        if self._modules_seen != len(sys.modules):
            self._survey()
        for names, stand_ins, _ in self._swaps:
            names.update(stand_ins)
        for module in self._watched:
            module.__class__ = self._watched_type
        sys.meta_path.insert(0, self)
        self._is_up, self.refusal = True, None
        try:
            yield
        finally:
            self._is_up = False
            sys.meta_path[:] = [each for each in sys.meta_path if each is not self]
            for module in self._watched:
                module.__class__ = ModuleType
            for names, _, originals in self._swaps:
                names.update(originals)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        """Python calls this for a module that is not loaded, or that the program has unloaded."""
        if _is_among(name, _SOLVING_MODULES):
            self._refuse(RuntimeError(_OWN_SOLVER))
        self._check_use(name, sys._getframe(1))

    def allowed(self, names: Names) -> Names:
        """Leave out of the names that a judge supplies those of a forbidden module."""
        return {
            name: value
            for name, value in names.items()
            if not self._is_forbidden(getattr(value, "__module__", None) or name)
        }

    def _survey(self) -> None:
        self._modules_seen, self._swaps, self._watched = len(sys.modules), [], []
        for name, module in [*sys.modules.items()]:
            if type(module) is not ModuleType:
                continue
            if self._is_forbidden(name):
                self._watched.append(module)
            if _is_among(name, ["mazepy"]):
                solvers = {key: each for key, each in vars(module).items() if _is_solver(each)}
                stand_ins = {key: self._stand_in(each) for key, each in solvers.items()}
                self._swaps += [(vars(module), stand_ins, solvers)] if solvers else []

    def _stand_in(self, solver: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a solver. A new module may keep the wrapper, so it works when the guard is down."""

        def call(*arguments: Any, **options: Any) -> Any:
            if self._is_up:
                self._refuse(RuntimeError(_OWN_SOLVER))
            return solver(*arguments, **options)

        return call

    def _is_forbidden(self, module: str) -> bool:
        return _is_among(module.lstrip("_"), self._forbidden)  # `_heapq` is the core of `heapq`

    def _check_use(self, module: str, frame: FrameType) -> None:
        """A library may use a forbidden module, as `queue` does `heapq`."""
        while frame.f_back and _package(frame) in _IMPORTERS:
            frame = frame.f_back
        is_library = _package(frame) in _LIBRARIES or "-packages" in frame.f_code.co_filename
        if self._is_forbidden(module) and not is_library:
            self._refuse(ImportError(msg("the task forbids {module}", module=module)))

    def _refuse(self, error: Exception) -> NoReturn:
        self.refusal = self.refusal or error
        raise error


def _is_among(module: str, packages: Collection[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _is_solver(value: Any) -> bool:
    if not callable(value) or isinstance(value, type):
        return False
    module = getattr(value, "__module__", None) or ""
    is_named = module.startswith("mazepy.") and getattr(value, "__name__", "") in _SOLVING_FUNCTIONS
    return is_named or _is_among(module, _SOLVING_MODULES)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
