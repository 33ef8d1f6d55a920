"""Mazes on matplotlib axes, and many mazes in one file."""

import sys
from dataclasses import replace

import numpy as np
import pytest

import mazepy
from mazepy import MazeError
from mazepy.drawing.notebooks import plot
from mazepy.formats import collection
from mazepy.formats.collection import load_many, save_many
from mazepy.search import to_networkx
from tests.helpers import drawn
from tests.search.oracles import sample

MAZES = [drawn("S.# .5G"), drawn("G 9 S", diagonal=True)]
VERSION_1 = {
    "mazepy": np.array(1, "<u2"),
    "shapes": np.array([[2, 3], [3, 1]], "<u2"),
    "starts": np.array([[0, 0], [2, 0]], "<u2"),
    "goals": np.array([[1, 2], [0, 0]], "<u2"),
    "diagonal": np.array([False, True]),
    "cells": np.array([1, 1, 0, 1, 5, 1, 1, 9, 1], "u1"),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mazes.npz"


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


def lines(ax):
    return {line.get_label(): line.get_xydata().round().tolist() for line in ax.lines}


@pytest.mark.native
def test_a_route_is_drawn_with_columns_across_and_rows_down(ax):
    assert plot(mazepy.solve(drawn("S..# ##.G")), ax) is ax
    route = [[0, 0], [2, 0], [2, 1], [3, 1]]
    assert lines(ax) == {"Route": route, "Start": [[0, 0]], "Goal": [[3, 1]]}
    assert (ax.images[0].get_array()[..., 0] < 128).tolist() == [[0, 0, 0, 1], [1, 1, 0, 0]]
    assert ax.yaxis_inverted()


@pytest.mark.native
def test_a_walk_shows_both_trails_and_the_meeting(ax):
    drawing = lines(plot(mazepy.meet(drawn("S.. .#. ##G")), ax))
    assert drawing["Walker A"] == [[0, 0], [0, 1], [0, 0], [1, 0]]
    assert drawing["Meeting"] == drawing["Walker B"][-1:] == [[1, 0]]


@pytest.mark.native
def test_a_census_shows_where_they_meet_or_else_its_totals(ax):
    census = mazepy.count(3, 5, "sweep")
    shares = plot(census, ax).images[0].get_array()
    assert (shares * census.meeting / 100).round().tolist() == list(map(list, census.by_cell))
    ax.clear()
    plot(replace(census, by_cell=None), ax)
    assert [text.get_text() for text in ax.texts] == ["32,768", "1,632", "1,104"]


def test_what_cannot_be_plotted_is_refused():
    with pytest.raises(MazeError, match="not list"):
        plot(MAZES)
    with pytest.raises(MazeError, match="one matplotlib Axes"):
        plot(MAZES[0], np.empty(2))
    with pytest.raises(MazeError, match="leaves the maze"):
        plot(replace(mazepy.solve(MAZES[0]), path=((0, 0), (-1, 0))))


@pytest.mark.parametrize(("use", "name"), [(plot, "matplotlib.pyplot"), (to_networkx, "networkx")])
def test_a_missing_library_is_named(monkeypatch, use, name):
    monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(MazeError, match=f"pip install {name.partition('.')[0]}"):
        use(MAZES[0])


@pytest.mark.parametrize("count", [0, 1, 30])
def test_mazes_of_any_size_come_back_whole(file, count):
    mazes = [*sample(count, 9, terrain=True), *sample(count, 5, diagonal=True)]
    save_many(iter(mazes), file)
    assert load_many(file) == mazes


def test_version_1_is_written_and_read(file):
    save_many(MAZES, file)
    with np.load(file) as written:
        assert repr(dict(written)) == repr(VERSION_1)
    np.savez(file, **VERSION_1)
    assert load_many(file) == MAZES


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mazepy": None}, "not written by save_many"),
        ({"mazepy": 2}, "later version"),
        ({"goals": None}, "damaged"),
        ({"goals": [[1, 2]]}, "damaged"),
        ({"cells": np.ones(9)}, "damaged"),
        ({"cells": np.array([{}] * 9)}, "damaged"),
        ({"cells": np.ones(8, "u1")}, "maze 1: the cells"),
        ({"cells": np.ones(10, "u1")}, "more cells"),
        ({"goals": [[1, 2], [0, 1]]}, r"maze 1: the goal \(0, 1\) is outside"),
    ],
)
def test_an_unsound_file_is_refused(file, change, message):
    np.savez(file, **{k: v for k, v in (VERSION_1 | change).items() if v is not None})
    with pytest.raises(MazeError, match=message):
        load_many(file)


def test_a_damaged_file_is_never_misread(file):
    with pytest.raises(MazeError, match="cannot read"):
        load_many(file)
    save_many(MAZES, file)
    whole, refused = file.read_bytes(), 0
    for at in range(0, len(whole), 7):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 85]) + whole[at + 1 :])
        try:
            assert load_many(file) == MAZES
        except MazeError:
            refused += 1
    assert refused > 50


def test_bad_saves_leave_the_file_as_it_was(file, monkeypatch):
    save_many(MAZES, file)
    for mazes, path, message in [
        (MAZES[0], file, "a list of mazes"),
        ([MAZES[0], "maze"], file, "expected a Maze"),
        (MAZES, file.with_suffix(".txt"), r"ends in \.npz"),
    ]:
        with pytest.raises(MazeError, match=message):
            save_many(mazes, path)
    assert load_many(file) == MAZES
    monkeypatch.setattr(collection, "MOST_BYTES", 100)
    for use in (lambda: save_many(MAZES, file), lambda: load_many(file)):
        with pytest.raises(MazeError, match="at most 100 bytes"):
            use()
