"""Words are data, and every catalogue words all of them."""

import ast
import gettext
import pickle
import re
from functools import cache
from string import Formatter

import pytest

import mazepy
from mazepy.errors import message_of
from mazepy.messages import Message, in_words, listed, msg, paragraph, plural, sentence
from tests.helpers import ROOT


class Shouting(gettext.NullTranslations):
    """Turns the words of a template, but not its fields, into capitals."""

    def gettext(self, template):
        return re.sub(
            r"\{.*?\}|[a-z]",
            lambda part: part[0].upper() if len(part[0]) == 1 else part[0],
            template,
        )

    def ngettext(self, one, many, count):
        return self.gettext(one if count in (1, 21) else many)


def test_a_message_is_english_until_a_catalogue_words_it():
    rows = plural("{count} row in {file}", "{count} rows in {file}", 21, file="a{b}.txt")
    text = paragraph(
        sentence(listed([rows, msg("no goal")]).with_aside(msg("use --goal"))), "", "x"
    )
    assert text == "21 rows in a{b}.txt, no goal; use --goal. x"
    copy = pickle.loads(pickle.dumps(text))
    assert (copy, in_words(copy, Shouting())) == (text, "21 ROW IN a{b}.txt, NO GOAL. x")


def test_figures_keep_their_direction_among_right_to_left_words():
    text = msg("{name} {cell} of {rows}x{cols}", name=msg("A"), cell=(1, 2), rows=3, cols=4)
    worded = in_words(text, gettext.NullTranslations(), right_to_left=True)
    assert worded == "A \u2068(1, 2)\u2069 of \u20683x4\u2069"


def test_an_error_keeps_its_message_through_a_pickle():
    with pytest.raises(mazepy.MazeError) as raised:
        mazepy.generate(0, 5)
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(message_of(error), Message)
    assert in_words(message_of(error), Shouting()).startswith("A MAZE NEEDS")
    assert str(error) == "a maze needs at least one row and one column, not 0x5"


@cache
def every_call():
    found = []
    for path in [*ROOT.glob("mazepy/**/*.py"), *ROOT.glob("site/app/**/*.py")]:
        source = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(node, ast.Call) and getattr(
                node.func, "id", getattr(node.func, "attr", "")
            )
            if name:
                found.append((f"{source}:{node.lineno}", name, node))
    return found


def calls(*names):
    return [call for call in every_call() if call[1] in names]


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def has_bare_words(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
    return any(re.search("[a-z]{2} [a-z]{2}", text) for text in texts)


@pytest.mark.native
@pytest.mark.heavy
def test_no_words_reach_a_user_but_through_the_catalogue():
    sinks = (
        "MazeError WorkerError warn tell tell_briefly put_text put make Action Key Progress Frame"
    )
    found = list(calls(*sinks.split()))
    assert len(found) > 300
    bare = [
        place
        for place, _, call in found
        for node in (*call.args, *(each.value for each in call.keywords if each.arg != "class_"))
        if isinstance(node, ast.Constant | ast.JoinedStr) and has_bare_words(node)
    ]
    assert bare == []


@pytest.mark.native
@pytest.mark.heavy
def test_each_template_is_a_literal_and_is_given_its_fields():
    found, wrong = list(calls("msg", "plural")), []
    assert len(found) > 500
    for place, name, call in found:
        templates = call.args[: 2 if name == "plural" else 1]
        given = {each.arg for each in call.keywords} | ({"count"} if name == "plural" else set())
        if not all(isinstance(each, ast.Constant) for each in templates):
            wrong.append(place)
        elif None not in given:
            wanted = {name for each in templates for name, _ in fields(each.value)}
            wrong += [place] if not wanted <= given else []
    assert wrong == []


def test_a_sentence_leaves_a_files_name_as_it_is():
    assert sentence("sol.py is empty") == "sol.py is empty."
    assert sentence("it is 1.5 wide") == "It is 1.5 wide."
