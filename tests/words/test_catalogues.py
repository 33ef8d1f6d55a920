"""Each language has every message, well formed."""

import re
from string import Formatter

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.native
SCRIPTS = {
    "he": "[\u05d0-\u05ea]",
    "ja": "[\u3040-\u30ff\u4e00-\u9fff]",
    "zh-Hans": "[\u4e00-\u9fff]",
}


def fields(template):
    return {field[1:] for field in Formatter().parse(template) if field[1] is not None}


def faults(catalogue, template):
    from builder.catalogues import forms

    for wanted in template:
        found = catalogue.get(wanted.id)
        if not wanted.id:
            continue
        if not found or found.fuzzy or forms(found.id) != forms(wanted.id):
            yield "missing", wanted.id
            continue
        words, english = forms(found.string), fields(forms(wanted.id)[-1])
        if not all(words) or len(words) != (catalogue.num_plurals if wanted.pluralizable else 1):
            yield "unfinished", wanted.id
        # A form for one or two may spell its number out, but the last form is for any number.
        without_count = {field for field in english if field[0] != "count"}
        allowed = [*[(english, without_count)] * (len(words) - 1), (english,)]
        if any(fields(form) not in each for form, each in zip(words, allowed, strict=True)):
            yield "other fields", wanted.id


@pytest.mark.heavy
def test_no_translation_is_missing_or_ill_formed():
    from builder.catalogues import catalogues, forms, template

    wanted, found = template(), catalogues()
    assert len(wanted) > 800
    assert {language.tag for language in found} >= SCRIPTS.keys()
    for language, catalogue in found.items():
        assert list(faults(catalogue, wanted)) == [], language.tag
        script = re.compile(SCRIPTS.get(language.tag, "."))
        in_script = sum(bool(script.search(forms(each.string)[-1])) for each in catalogue)
        assert in_script > 0.9 * len(catalogue)


@pytest.mark.heavy
def test_extraction_finds_every_message():
    """Before Python 3.12, it cannot see into an f-string."""
    from builder.catalogues import ENGLISH_ONLY, template
    from tests.words.test_messages import calls

    found = template()
    used = [(place, call.args[0].value) for place, _, call in calls("msg", "plural")]
    missed = [place for place, text in used if text not in found]
    assert [place for place in missed if ENGLISH_ONLY.isdisjoint((ROOT / place).parents)] == []


def test_a_faulty_catalogue_is_found_out():
    from babel.messages import Catalog

    wanted, catalogue = Catalog(), Catalog("fr")
    for text in ("one", "{a} two", ("{count} cell", "{count:,} cells"), "four"):
        wanted.add(text)
    catalogue.add("{a} two", "{b} deux")
    catalogue.add(("{count} cell", "{count:,} cells"), ("une case", ""))
    catalogue.add("four", "quatre")
    kinds = [kind for kind, _ in faults(catalogue, wanted)]
    assert kinds == ["missing", "other fields", "unfinished", "other fields"]
