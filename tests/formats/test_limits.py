"""Oversized input is refused from its outline, before it is parsed."""

import io
import json

import pytest

from mazepy import MazeError
from mazepy.formats import MAX_BYTES, read_stream, render
from mazepy.guessing import load, read
from tests.helpers import drawn

OVERSIZED = {
    "a wide grid": lambda: "#" * 4097,
    "a tall grid": lambda: "#\n" * 4097,
    "a wide matrix": lambda: "0," * 4096 + "0",
    "a wide spaced matrix": lambda: "0 " * 9000,
    "a tall matrix": lambda: "0,1\n" * 4097,
    "wide JSON": lambda: json.dumps([[0] * 4097]),
    "tall JSON": lambda: json.dumps([[0]] * 4097),
    "a tall C array": lambda: "{" + "{0,1}," * 4097 + "}",
    "wide thin walls": lambda: "+-" * 2048 + "+\n" + "| " * 2048 + "|\n" + "+-" * 2048 + "+",
    "a map's header": lambda: "height 99999\nwidth 99999\nmap\n..",
    "our own header": lambda: "# mazepy 1 size=99999x99999 start=0,0 goal=0,0\n..",
    "blank lines": lambda: "\n" * 1_000_000 + "#",
    "one long line": lambda: "," * 1_000_000,
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_too_many_cells(name):
    with pytest.raises(MazeError, match="too large"):
        read(OVERSIZED[name]())


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "[" * 100_000, "nested"),
        (lambda: "[0," * 100_000 + "0" + "]" * 100_000, "nested"),
        (lambda: '{"a]":' * 100 + "0" + "}" * 100, "nested"),
        (lambda: "[" + "[]," * 1_000_000 + "[]]", "too large"),
        (lambda: "[" + ",".join(["[" + "0," * 4096 + "0]"] * 500) + "]", "too large"),
        (lambda: "[" + ",".join(["[" + "0," * 500 + "0]"] * 4097) + "]", "too large"),
    ],
)
def test_json_is_measured_before_it_is_parsed(make, words, monkeypatch):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(MazeError, match=words):
        read(make())


def test_brackets_in_json_strings_are_not_nesting():
    assert read(json.dumps({"name": '\\"' + "[" * 99, "maze": ["S.G"]})).maze == drawn("S.G")


def test_an_endless_stream_is_refused():
    class Endless(io.RawIOBase):
        def read(self, size):
            return bytes(size)

    with pytest.raises(MazeError, match="64 MiB"):
        read_stream(Endless())


@pytest.mark.native
def test_a_huge_file_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.delattr("mazepy.formats.sources.read_stream")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(MazeError, match="64 MiB"):
        load(tmp_path / "huge.txt")


def test_a_file_too_large_to_read_back_says_so(monkeypatch):
    monkeypatch.setattr("mazepy.formats.sources.MAX_BYTES", 5)
    assert "too large" in render(drawn("S.. ..G"), "text").lost[0]
