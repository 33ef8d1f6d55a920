"""The gettext catalogues in mazepy/locales: extracting their messages, and compiling them."""

import json
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from builder.tools import ROOT, SITE, BuildError

LOCALES = ROOT / "mazepy/locales"
KEYWORDS = {"msg": None, "plural": (1, 2)}
ENGLISH_ONLY = {ROOT / "mazepy/cli", ROOT / "mazepy/marking"}
# scripts/language.js translates the same parts of the page.
ATTRIBUTES = ("aria-label", "title", "placeholder", "label", "data-drop-hint")
UNTRANSLATED_TAGS = ("script", "code", "kbd", "h1")


class Translation(NamedTuple):
    tag: str  # as in BCP 47
    name: str  # in the language itself
    direction: str


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._is_skipping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_skipping = self._is_skipping or tag in UNTRANSLATED_TAGS
        self.texts += [value for name, value in attrs if name in ATTRIBUTES and value]

    def handle_endtag(self, tag: str) -> None:
        self._is_skipping = self._is_skipping and tag not in UNTRANSLATED_TAGS

    def handle_data(self, data: str) -> None:
        if not self._is_skipping:
            self.texts.append(" ".join(data.split()))


def page_texts() -> Iterator[tuple[str, Path]]:
    """Yield each text in the page's markup that has words in it, and its file."""
    for path in (SITE / "index.html", *sorted(SITE.glob("html/**/*.html"))):
        parser = _PageText()
        parser.feed(path.read_text("utf-8"))
        yield from ((text, path) for text in parser.texts if any(map(str.isalpha, text)))


def template() -> Catalog:
    """Return every message that the page can show."""
    messages = list[tuple[str | tuple[str, ...], Path]](page_texts())
    for path in sorted([*SITE.glob("app/**/*.py"), *ROOT.glob("mazepy/**/*.py")]):
        if ENGLISH_ONLY.isdisjoint(path.parents):
            messages += [(found[1], path) for found in extract_from_file("python", path, KEYWORDS)]
    catalogue = Catalog()
    for identifier, path in messages:
        catalogue.add(identifier, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalogue


def catalogues() -> dict[Translation, Catalog]:
    found = {}
    for path in sorted(LOCALES.glob("*.po")):
        locale = Locale.parse(path.stem)
        name = locale.get_display_name(locale) or path.stem
        with path.open("rb") as file:
            language = Translation(path.stem.replace("_", "-"), name, locale.text_direction)
            found[language] = read_po(file, abort_invalid=True)
    return found


def update(code: str) -> int:
    """Bring a catalogue in step with the source, or begin one. Count what it lacks."""
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise BuildError(f"{code} is not a language's code, such as fr or pt-BR") from None
    path = LOCALES / f"{locale}.po"
    catalogue = Catalog(locale, project="mazepy", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return sum(not all(forms(message.string)) for message in catalogue if message.id)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return a message's one form, or all its plural forms."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def compiled(catalogue: Catalog, folder: Path) -> list[Path]:
    """Write the markup's words, for the first screen, and all the words, for Python."""
    folder.mkdir()
    found = {text: catalogue.get(text) for text, _ in page_texts()}
    markup = {text: message.string for text, message in found.items() if message and message.string}
    (folder / "markup.json").write_text(json.dumps(markup, ensure_ascii=False), "utf-8")
    with (folder / "messages.mo").open("wb") as file:
        write_mo(file, catalogue, use_fuzzy=False)
    return sorted(folder.iterdir())
