import json
import pickle
import random
import zlib
from dataclasses import replace

import numpy as np
import pytest

from mazepy import MazeError
from mazepy.counting import Part, Tally, count, plan, run_chunk
from mazepy.meeting import Rule
from tests.counting import known

# Version 1, with chunks 0 and 2 done. These must resume to the right counts for ever.
GOLDEN_SWEEP = (
    "mazepy-checkpoint 1 02b188fd\n"
    '{"rows":4,"cols":6,"method":"sweep","split":"folded-halves","chunks":4,"done":"5",'
    '"total":{"grids":8388608,"solvable":249360,"meeting":125164,'
    '"by_step":[0,0,0,0,23680,24664,32342,22192,14974,5066,1858,362,26],'
    '"by_cell":[1288,2090,6719,7590,2396,0,183,3034,13461,23003,2818,0,'
    "0,2818,23003,13461,3034,183,0,2396,7590,6719,2090,1288]},"
    '"step_chunks":[[4,0],[5,0],[6,0],[7,0],[8,0],[9,0],[10,0],[11,0],[12,0]],'
    '"cell_chunks":[[0,0],[1,0],[2,0],[3,0],[4,0],[6,0],[7,0],[8,0],[9,0],[10,0],[13,0],[14,0],'
    "[15,0],[16,0],[17,0],[19,0],[20,0],[21,0],[22,0],[23,0]]}\n"
)
GOLDEN_FRONTIER = (
    "mazepy-checkpoint 1 39d80f10\n"
    '{"rows":6,"cols":6,"method":"frontier","split":"solvable-meetings-repeats","chunks":3,'
    '"done":"5","total":{"grids":68719476736,"solvable":1636193228,"meeting":-731104,'
    '"by_step":[],"by_cell":[]},"step_chunks":[],"cell_chunks":[]}\n'
)
GOLDEN_VERSION_2 = (
    "mazepy-checkpoint 2 4200093c\n"
    '{"rows":4,"cols":4,"method":"frontier","rule":{"hands":["left","left"],"until":"home","tie'
    '":"miss","passing":false},"charts":true,"groups":1,"split":"solvable-meetings-repeats","ch'
    'unks":5,"done":"3","seconds":0.0,"total":{"grids":65536,"solvable":3828,"meeting":1874,"by'
    '_step":[0,0,0,1280,272,204,88,28,2],"by_cell":[]},"step_chunks":[[3,1],[4,1],[5,1],[6,1],['
    '7,1],[8,1]],"cell_chunks":[]}\n'
)


def filled(tally, indices):
    for index in indices:
        tally.add(index, run_chunk(tally.plan, index))
    return tally


def signed(**changes):
    """The golden sweep with some fields changed, under a checksum that is right."""
    body = json.dumps(json.loads(GOLDEN_SWEEP.splitlines()[1]) | changes)
    return f"mazepy-checkpoint 1 {zlib.crc32(body.encode()):08x}\n{body}\n"


@pytest.mark.parametrize(
    ("text", "size", "method"),
    [(GOLDEN_SWEEP, (4, 6), "sweep"), (GOLDEN_FRONTIER, (6, 6), "frontier")],
    ids=["sweep", "frontier"],
)
def test_golden_checkpoints(text, size, method):
    tally = Tally.loads(text)
    assert tally.dumps() == filled(Tally(plan(*size, method)), [2, 0]).dumps()
    assert tally.fraction == pytest.approx(tally.weights[0] + tally.weights[2])
    census = filled(tally, tally.pending()).census()
    assert (census.solvable, census.meeting) == (known.SMALL | known.LARGE)[size]


def test_a_golden_checkpoint_with_a_reading_and_charts():
    rule = Rule(("left", "left"), "home", "miss")
    made = plan(4, 4, "frontier", rule=rule, charts=True)
    assert filled(Tally(made), [0, 1]).dumps() == GOLDEN_VERSION_2
    tally = Tally.loads(GOLDEN_VERSION_2)
    assert replace(filled(tally, tally.pending()).census(), method="sweep") == count(
        4, 4, rule=rule
    )


def test_what_is_in_each_group_of_cells_never_changes():
    made = replace(plan(5, 5, "frontier"), groups=3)
    assert [run_chunk(made, index).meeting for index in range(1, 7)] == [
        125172,
        0,
        145362,
        -160,
        390020,
        -246,
    ]


def test_a_10x10_checkpoint_of_version_1_keeps_its_three_chunks():
    total = {
        "grids": 2**100,
        "solvable": known.HUGE[10, 10][0],
        "meeting": 0,
        "by_step": [],
        "by_cell": [],
    }
    old = {"rows": 10, "cols": 10, "method": "frontier", "split": "solvable-meetings-repeats"}
    tally = Tally.loads(signed(**old, chunks=3, done="1", total=total))
    assert (tally.pending(), tally.plan.counts_as(plan(10, 10))) == ([1, 2], True)


def test_catching_up_joins_two_tallies_and_never_loses_ground():
    ours = filled(Tally(plan(4, 6)), [1, 2])
    ours.catch_up(Tally.loads(GOLDEN_SWEEP))
    assert ours.pending() == [3]
    ours.catch_up(Tally(ours.plan))
    assert filled(ours, [3]).census() == count(4, 6)


def test_what_is_in_each_chunk_never_changes():
    five, six = plan(5, 5), plan(6, 6, "sweep")
    assert [run_chunk(five, index).meeting for index in (0, 3, 7)] == [46186, 105468, 57002]
    assert [run_chunk(six, index).meeting for index in (0, 1, 4095)] == [148626, 216154, 36090]


def test_chunks_merge_in_any_order_and_only_once():
    five, rng = plan(5, 5), random.Random(1)
    parts = [pickle.loads(pickle.dumps(run_chunk(five, index))) for index in range(8)]
    texts = set()
    for _ in range(10):
        tally = Tally(five)
        for index in rng.sample([*range(8)] * 2, 16):
            tally.add(index, parts[index])
            tally = Tally.loads(tally.dumps())
            assert tally.fraction == 1 - len(tally.pending()) / 8
        texts.add(tally.dumps())
    assert len(texts) == 1
    assert tally.census() == count(5, 5)


def test_numpy_integers_number_chunks_too():
    tally = Tally(plan(6, 6, "sweep"))
    tally.add(np.int32(4000), Part())
    assert set(range(4096)) - set(Tally.loads(tally.dumps()).pending()) == {4000}
    assert len(tally.dumps()) < 2000


def test_an_unfinished_count_has_no_census():
    with pytest.raises(MazeError, match="2 of 4 chunks left"):
        Tally.loads(GOLDEN_SWEEP).census()


def test_parts_of_another_plan_never_make_a_census():
    tally = Tally(plan(3, 3))
    tally.add(0, run_chunk(plan(2, 2), 0))
    with pytest.raises(MazeError, match="do not cover"):
        tally.census()


def test_no_cut_or_changed_character_goes_unnoticed():
    text = GOLDEN_FRONTIER.rstrip()
    for at, char in enumerate(text):
        for damaged in text[:at], text[:at] + chr(ord(char) ^ 2) + text[at + 1 :]:
            with pytest.raises(MazeError, match="checkpoint"):
                Tally.loads(damaged)


def test_windows_line_ends_do_no_harm():
    assert (
        Tally.loads(GOLDEN_SWEEP.replace("\n", "\r\n")).dumps() == Tally.loads(GOLDEN_SWEEP).dumps()
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a mazepy checkpoint"),
        ("S.#\n..G\n", "not a mazepy checkpoint"),
        (GOLDEN_SWEEP + " " * 300_000, "not a mazepy checkpoint"),
        (GOLDEN_SWEEP.replace(" 1 ", " 3 "), "version 3; this mazepy reads up to 2"),
        (GOLDEN_SWEEP.replace("249360", "249361"), "checksum"),
        (GOLDEN_SWEEP + "\udc80", "checksum"),
        (signed(chunks=8), "cuts the work"),
        (signed(split="other"), "cuts the work"),
        (signed(method=None), "cuts the work"),
        (signed(rows=99), "limit"),
        (signed(done="10"), "missing or wrong"),
        (signed(done="-1"), "missing or wrong"),
        (signed(total={}), "missing or wrong"),
        (signed(step_chunks=[[4, "0"]]), "missing or wrong"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_checkpoint_is_refused_with_the_reason(text, message):
    with pytest.raises(MazeError, match=message):
        Tally.loads(text)
