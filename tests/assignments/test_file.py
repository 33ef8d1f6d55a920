"""An assignment's file and link."""

import zlib
from dataclasses import replace

import pytest

import mazepy
from mazepy import MazeError
from mazepy.assignments import COURSE, course_toml, doubts, file, for_students, mazes_of
from mazepy.checking.tasks import TASKS, allows
from mazepy.formats import link as links
from mazepy.rooms.contest import arena

ROUGH = replace(
    mazepy.loads("..G\n.#.\nS.."), cells=bytes([1, 9, 1, 2, 0, 1, 1, 1, 3]), diagonal=True
)
FILES = {
    "a.txt": "S.#\n..G",
    "rough.json": mazepy.dumps(ROUGH, "json"),
    "secret.txt": "S....#\n####.G",
    "start.py": b"def solve(maze):\n    '''\\'''\n",
}
WHOLE = '''
title = "Lab \\"4\\" \\u007f 迷路 😀"
text = """
Two
lines
"""
starter = "start.py"
forbid = ["networkx"]
rules = { answer = "route", sides = "1-40" }

[[part]]
name = "Own"
points = 0.1
mazes = ["a.txt", "rough.json", { drawing = "S..G", start = [0, 1], name = "Short" }]

[[part]]
name = "Made"
points = 0.2
generate = { count = 2, size = "7x9", algorithm = "random", seed = 5 }
limit = { solver = "bfs", times = 0.9 }
rules = { terrain = true, border = true, shortest = false }

[[part]]
name = "Trials"
points = 1
trials = true

[[part]]
name = "Secret name"
points = 3
hidden = true
mazes = ["secret.txt"]
generate = { seed = 918273, count = 1 }
'''
GOLDEN = (
    "dZK_btswEMZ3PgXBDl5SRn9sxx4yNEBRFGhRoPVme6Csk81GIoPjKRJSFOhjdOsjZMzY18nYR-hRagE3bjbd8dOP393H"
    "W8BgvZOXMhVkqQb-Uu9MITdqulFy0ybJRSUffz48PtzLXz--f1OCoCdWTSYTseq8qK2DIGKFbQ2BT75I40IHGFHoWwJ1"
    "JoMthzOVvpwmSn4VlcfCltxZKwfUebzu1VZ0lg4HqGM_F2K9vjFI261wphmMfeicEjfeOoqsRKd_NboxdxCOlEZTT0qU"
    "aDrr9rHzokl11uc60TNd6PzV-Q53l8kM8qrIC_UsiAfYH_Tn4N0JLWfaXGeaSv3m49ur16uRmS3S2S5fls8zPx08nppL"
    "-6lmKJtbjKD50syTRWXUfzbx3pTwzyqyo_WHyIcQU6pMHeBMEiAaG2MmbLkuPJZDQGP5NC_OZw8O0BAMwJ1vXaRlMci7"
    "wcBFv-RYTb33yJk1w7_Glb6JYQPEBGeMqW1jaTTl69vxjqIKLCLbwGh9ybrTCVdo2fvRjPxAh9Yf1-I3"
)


def read(text):
    def files(name):
        if name not in FILES:
            raise MazeError(f"cannot read {name}")
        return {name: FILES[name]}

    return file.from_toml(text, files, "lab.toml")


def test_the_teachers_mazes_keep_their_ends_terrain_and_diagonals():
    assignment = read(WHOLE)
    own = dict(assignment.parts[0].mazes)
    assert (own["rough.json"], own["Short"].start) == (ROUGH, (0, 1))
    assert (assignment.points, assignment.starter) == (4.3, FILES["start.py"].decode())


@pytest.mark.parametrize("text", [WHOLE, *map(course_toml, COURSE)], ids=len)
def test_what_is_written_reads_back_alone(text):
    assignment = read(text)
    assert file.from_toml(file.to_toml(assignment)) == assignment


def test_a_link_has_the_starter_and_nothing_of_a_hidden_part_but_its_points():
    assignment = read(WHOLE)
    maze, settings = links.decode(file.link(assignment, "https://example.org/"))
    text = links.unpack_text(settings["assignment"])
    secret = links.encode_maze(assignment.parts[3].mazes[0].maze)
    assert not any(word in text for word in ("ecret", "918273", secret))
    assert file.unpack(settings["assignment"]) == for_students(assignment)._replace(starter="")
    assert (maze, settings["view"]) == (assignment.parts[0].mazes[0].maze, "code")
    assert links.unpack_text(settings["code"]) == assignment.starter


def test_a_link_of_version_1_opens_with_the_same_mazes():
    assignment = file.unpack(GOLDEN)
    assert assignment == for_students(read(WHOLE))._replace(starter="")
    assert (assignment.withheld, assignment.points) == (3, 4.3)
    made = "".join(links.encode_maze(maze) for _, maze in mazes_of(assignment.parts[1]))
    assert zlib.crc32(made.encode()) == 396536344
    with pytest.raises(MazeError, match="damaged"):
        file.unpack(GOLDEN[:-9])


@pytest.mark.parametrize("name", TASKS)
def test_generated_mazes_keep_to_a_named_task(name):
    text = (
        f'task = "{name}"\n[[part]]\npoints = 1\ngenerate = {{ size = "5x5", algorithm = "prim" }}'
    )
    mazes = mazes_of(read(text).parts[0])
    assert len(mazes) == 10
    if name == "micromouse":
        assert all(maze == arena(maze) for _, maze in mazes)
    else:
        assert all(allows(TASKS[name], maze) for _, maze in mazes)


PART = '[[part]]\npoints = 1\nmazes = ["a.txt"]\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "lab.toml: an assignment needs at least one [[part]]"),
        ("title = \n", "is not TOML: Invalid value (at line 1"),
        ("version = 2\nnew = 1", "line 1, version: this assignment needs a newer mazepy"),
        (f'\ntitel = "x"\n{PART}', "line 2, titel: there is no such key; use title"),
        (f"{PART}{PART}hiden = true", "line 7, part 2, hiden: there is no such key; use hidden"),
        (f'{PART}hidden = "yes"', "line 4, part 1, hidden: write true or false, not 'yes'"),
        (f'{PART}forbid = ["a"]', "line 4, part 1, forbid: this key belongs above"),
        (f'starter = "lab.c"\n{PART}', "line 1, starter: cannot read lab.c"),
        (f'task = "x"\n{PART}', "line 1, task: there is no task called 'x'"),
        (f'task = "micromouse"\nforbid = ["a"]\n{PART}', "line 2, forbid: modules cannot be"),
        (f'forbid = "numpy"\n{PART}', "line 1, forbid: write a list"),
        (f'[rules]\n\nmoves = "six"\n{PART}', "line 3, rules.moves: write one of four,"),
        (f'{PART}rules = {{ sides = "9-2" }}', "line 4, part 1, rules.sides: the sides are"),
        (PART.replace("1", "-1"), "line 2, part 1, points: write a number from 0"),
        (PART.replace("1", "nan"), "line 2, part 1, points: write a number from 0"),
        (PART.replace("1", "true"), "line 2, part 1, points: write a number, not True"),
        (PART.replace("points = 1", ""), "line 1, part 1: a part needs points"),
        (PART.replace("a.txt", "b.txt"), "line 3, part 1, mazes: cannot read b.txt"),
        (PART.replace('"a.txt"', "3"), "line 3, part 1, mazes: write each maze as"),
        (PART.replace('"a.txt"', '{ file = "a.txt", goal = [0, 2] }'), "mazes: a.txt: the goal"),
        (PART.replace('"a.txt"', '{ file = "a.txt", goal = ["x"] }'), "mazes: a.txt: the goal"),
        (PART.replace("[[part]]", "[part]"), "line 1, part: begin each part with [[part]]"),
        (f'task = "leetcode-1091"\n{PART}', "a.txt: this maze does not keep to the rule 'square'"),
        (f"{PART}trials = true", "line 1, part 1: a part needs mazes or generate"),
        (f'{PART}name = "a"\n' * 2, "line 8, part 2, name: an earlier part has this name"),
        (f"{PART}hidden = true\ngenerate = {{}}", "line 5, part 1, generate: a hidden part needs"),
        (f'{PART}generate = {{ size = "1000x1000" }}', "generate: at most 4,000,000 cells"),
        (f'{PART}[part.limit]\nsolver = "a*"', "line 5, part 1, limit.solver: write one of bfs,"),
        (f'task = "meeting"\n{PART}limit = {{}}', "line 5, part 1, limit: cells can be"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, said):
    with pytest.raises(MazeError) as raised:
        read(text)
    assert str(raised.value).startswith("lab.toml")
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ('mazes = [{ drawing = "S...G" }]\nlimit = {}', "a search with no estimate explores 5"),
        ('mazes = ["S...\\n....\\n....\\n...G"]\nlimit = {}', "another way explores 16 cells"),
        ('mazes = ["S.#.\\n.#.G"]', "none of its mazes has a route"),
    ],
)
def test_an_unfair_part_is_pointed_out(lines, doubt):
    [said] = doubts(read(f"[[part]]\npoints = 1\n{lines}").parts[0])
    assert doubt in said
