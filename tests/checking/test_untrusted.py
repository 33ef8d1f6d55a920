import json

import pytest

from mazepy import MazeError
from mazepy.checking.answers import Answer, Failure, SourceLine
from mazepy.checking.conventions import NATIVE
from mazepy.checking.judging import failure_in_words
from mazepy.checking.untrusted import MAX_REPLY, parse


def test_a_value_comes_back_as_it_was():
    answer = Answer(
        [(0, 1)], True, Failure("error", 'a "[[[[[[[[[[[[[[ \\', [SourceLine("f", 3, 2)])
    )
    assert parse(Answer, json.dumps(answer)) == answer
    assert parse(str, json.dumps("é\ud800")) == "é?"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        "[[], false]",
        "[[], 0, null]",
        "[[[0, true]], false, null]",
        "[[[0, 1.0]], false, null]",
        "[[[0, 1, 2]], false, null]",
        "[[[0, 99999999999]], false, null]",
        '[[], false, ["other", "", []]]',
        '[[], false, [["error"], "", []]]',
        pytest.param("[" * 1_000_000, id="open brackets"),
        pytest.param('{"a":' * 100_000 + "0" + "}" * 100_000, id="deep"),
        pytest.param("[[], false, null]" + " " * MAX_REPLY, id="long"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(MazeError, match="cannot be read"):
        parse(Answer, text)


def test_a_programs_words_are_never_a_template():
    failure = Failure("error", "{line.__class__} {0}", [SourceLine("f", 1)])
    assert failure_in_words(NATIVE["solve"], failure).endswith("with {line.__class__} {0}")
