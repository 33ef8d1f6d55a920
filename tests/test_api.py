"""The public interface, as the manual shows it. Add to it, and never take away."""

import dataclasses
import inspect
import re

import pytest

import mazepy
from mazepy.cli import build_parser
from tests.helpers import ROOT

SIGNATURES = {
    mazepy.Maze: "(rows, cols, cells, start, goal, diagonal=False)",
    mazepy.Maze.from_array: "(array, wall=1, *, start=None, goal=None, costs=None, diagonal=False)",
    mazepy.Maze.to_array: "(self, wall=1)",
    mazepy.animate: "(item, path, algorithm=None, *, step=None, seconds=8, walls='blocks', "
    "progress=None)",
    mazepy.check: "(program, task=None, *, mazes=(), convention=None, timeout=60, memory=1024, "
    "trust=False)",
    mazepy.count: "(rows, cols, method=None, *, jobs=1, executor=None, checkpoint=None, "
    "progress=None, rule=None, charts=False)",
    mazepy.examples: "(rows, cols, number=1, *, step=None, cell=None, seed=None, rule=None, "
    "progress=None)",
    mazepy.count_routes: "(maze)",
    mazepy.dumps: "(item, format='text', *, walls='blocks')",
    mazepy.generate: "(rows, cols=None, algorithm='backtracker', *, seed=None, braid=0.0, "
    "mask=None, tiling=None)",
    mazepy.link: "(maze, base='', *, settings=None)",
    mazepy.load: "(path, *, start=None, goal=None, invert=False, swap_ends=False, "
    "format=None, legend=None)",
    mazepy.loads: "(text, *, start=None, goal=None, invert=False, swap_ends=False, "
    "format=None, legend=None)",
    mazepy.meet: "(maze, *, hands=('right', 'right'), rule=None)",
    mazepy.read: "(data, *, start=None, goal=None, invert=False, swap_ends=False, "
    "format=None, legend=None)",
    mazepy.save: "(item, path, *, walls='blocks')",
    mazepy.solve: "(maze, algorithm=None, *, diagonal=None, budget=None, progress=None, "
    "start=None, goal=None, heuristic=None, weight=1)",
    mazepy.solve_many: "(maze, pairs)",
    mazepy.search_order: "(maze, algorithm=None, *, diagonal=None, budget=None, start=None, "
    "goal=None, heuristic=None, weight=1)",
    mazepy.distances: "(maze, origin=None)",
    mazepy.measure: "(maze)",
    mazepy.to_networkx: "(maze)",
    mazepy.plot: "(item, ax=None)",
    mazepy.save_many: "(mazes, path)",
    mazepy.load_many: "(path)",
}
MEMBERS = {
    mazepy.Census: "by_cell by_step cols grids meeting method rows rule solvable",
    mazepy.Maze: "cells cols cost diagonal from_array goal is_open neighbors rows start to_array",
    mazepy.RoomMaze: "cells cols cost diagonal doors goal is_open neighbors rooms rows start "
    "tiling walls with_doors",
    mazepy.Reading: "format legend maze notes warnings",
    mazepy.Route: "algorithm cost drawing explored gave_up matrix maze path reason routes shortest "
    "steps",
    mazepy.Walk: "cell maze outcome rule step trail_a trail_b",
    mazepy.Rule: "hands passing tie until",
    mazepy.Measures: "dead_ends decisions junctions loops",
    mazepy.Trail: "count heading index steps",
}
READING = "--start 0,0 --goal 1,1 --invert --swap-ends --json"
COMMANDS = [
    f"solve f {READING} --algorithm bfs --diagonal --budget 1 --show steps --output o",
    "solve f --heuristic octile --weight 1.5 --format text --legend wall=X",
    f"meet f {READING} --hands left,right --until wait --tie miss --passing --output o",
    "count 5x5 --method sweep --jobs 2 --checkpoint c --json",
    "count 5x5 --charts --hands left,right --until wait --tie miss --passing",
    "table 1x1 5x5 --jobs 2 --output o --until home --json",
    "examples 5x5 --count 2 --step 4 --cell 2,2 --seed 1 --until home --json",
    "diagnose 5x5 652852 --json",
    "generate 5x5 --algorithm prim --seed 1 --braid 0.5 --output o --json",
    "check a.py b.py --run x --kind solve --terrain --diagonal --any-route --small --timeout 9 "
    "--memory 99 --jobs 2 --output s.csv --base u --json",
    "check a.py --task t.toml --mazes a b --report junit --output o --show-hidden --user u",
    "assignment t.toml --gradescope o --examples f --base b --json",
    "generate 5x5 --rooms --mask heart",
    "generate 7 --tiling round",
    "booklet 5x5 --count 2 --seed 1 --difficulty hard --algorithm prim --mask heart --per-page 2 "
    "--paper letter --base b --output o --json",
    f"animate f o {READING} --algorithm bfs --diagonal --step 1 --seconds 2 --walls thin",
    "animate f o --meet --hands left,right --until wait --tie miss --passing",
    f"convert f o {READING}",
    f"link f {READING} --base b",
]


def test_nothing_is_public_that_is_not_pinned_here():
    pinned = {*SIGNATURES, *MEMBERS, mazepy.MazeError, mazepy.MazeWarning}
    inner = {mazepy.Maze.from_array, mazepy.Maze.to_array}
    assert {getattr(mazepy, name) for name in mazepy.__all__} == pinned - inner
    assert issubclass(mazepy.MazeError, ValueError)
    assert issubclass(mazepy.MazeWarning, UserWarning)


@pytest.mark.parametrize(("function", "expected"), SIGNATURES.items())
def test_signatures(function, expected):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=inspect.Parameter.empty) for each in parameters]
    assert str(inspect.Signature(bare)) == expected


@pytest.mark.parametrize(("kind", "expected"), MEMBERS.items())
def test_members(kind, expected):
    names = {*dir(kind), *(field.name for field in dataclasses.fields(kind))}
    assert sorted(name for name in names if not name.startswith("_")) == expected.split()


@pytest.mark.parametrize(
    "call",
    [
        lambda maze: mazepy.meet("maze.txt"),
        lambda maze: mazepy.solve(maze, progress=3),
        lambda maze: mazepy.count(2, 2, executor=3),
        lambda maze: mazepy.count(2, 2, progress=3),
        lambda maze: mazepy.count(2, 2, checkpoint=3),
        lambda maze: mazepy.count(2, 2, checkpoint="a\0"),
        lambda maze: maze.to_array("#"),
        lambda maze: maze.is_open(3),
    ],
)
def test_a_wrong_type_is_a_maze_error(call):
    with pytest.raises(mazepy.MazeError):
        call(mazepy.generate(3, 3, seed=1))


def test_algorithm_names():
    solvers = (
        "bfs bidirectional dijkstra astar greedy dfs jump-point dead-end-filling wall-follower "
        "brute-force"
    )
    generators = (
        "backtracker prim kruskal wilson division eller caves random braid meeting "
        "hunt-and-kill growing-tree sidewinder binary-tree aldous-broder"
    )
    for name in solvers.split():
        assert mazepy.solve(mazepy.generate(3, 3, seed=1), name).algorithm == name
    for name in generators.split():
        assert mazepy.generate(5, 5, name, seed=1).rows == 5


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_and_their_options(command):
    assert build_parser().parse_known_args(command.split())[1] == []


@pytest.mark.native
def test_the_manual_shows_what_is_pinned_here():
    pages = [page for page in ROOT.glob("docs/*.md") if page.name != "architecture.md"]
    manual = "\n".join(page.read_text("utf-8") for page in pages)
    pinned = " ".join([*mazepy.__all__, *SIGNATURES.values(), *MEMBERS.values()])
    names = set(re.findall(r"(?<![\w'=])[A-Za-z]\w+", pinned)) - {"self", "index"}
    assert names - set(re.findall(r"\w+", manual)) == set()
    assert set(re.findall(r"\bmazepy\.(\w+)\(", manual)) - set(mazepy.__all__) == set()
    options = set(re.findall(r"--[a-z-]+", " ".join(COMMANDS)))
    assert options - set(re.findall(r"--[a-z-]+", manual)) == set()
    listed = re.findall(r"`(--[a-z-]+)", (ROOT / "docs/command-line.md").read_text("utf-8"))
    assert set(listed) - options == {"--version"}


@pytest.mark.parametrize("kind", [*filter(dataclasses.is_dataclass, vars(mazepy).values())])
def test_values_refuse_any_change(kind):
    value = object.__new__(kind)
    for attribute in (dataclasses.fields(kind)[0].name, "label"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(value, attribute, 1)
        with pytest.raises(dataclasses.FrozenInstanceError):
            delattr(value, attribute)
