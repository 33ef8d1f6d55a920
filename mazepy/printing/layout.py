"""Sheets laid out on pages, as HTML and a style sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from mazepy.drawing.svg import legend_svg
from mazepy.messages import msg
from mazepy.printing.qr import Code
from mazepy.printing.sheets import Sheet

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # mm
PER_PAGE = (1, 2, 4, 6)
_MARGIN = 10  # mm, like the next two
_HEADER = 20
_GAP = 8
_NAME = msg("Name")

# Every class has the prefix, since this style sheet joins the page's own.
_STYLE = """
.paper-page { display: grid; gap: 8mm; box-sizing: border-box; break-inside: avoid;
  color: #000; background: #fff; font: 11pt/1.3 system-ui, sans-serif; }
.paper-page + .paper-page { break-before: page; }
.paper-page.paper-several { font-size: 8.5pt; }
.paper-sheet { display: flex; flex-direction: column; gap: .6em; min-width: 0; min-height: 0; }
.paper-head { display: flex; gap: 4mm; }
.paper-words { flex: 1; display: flex; flex-direction: column; gap: .3em; min-width: 0; }
.paper-sheet h2 { margin: 0; font-size: 1.7em; font-weight: 700; line-height: 1.1; color: #000; }
.paper-sheet.paper-key h2 { font-size: 1.35em; }
.paper-sheet p { margin: 0; color: #000; }
.paper-sheet .paper-name { margin-top: auto; padding-top: 1em; border-bottom: .2mm solid #000; }
.paper-sheet .paper-qr { flex: none; }
.paper-sheet .paper-legend { display: flex; flex-wrap: wrap; gap: .2em 1.5em; }
.paper-legend svg { display: inline; width: 2.4em; height: 1.2em; vertical-align: middle; }
.paper-maze { flex: 1; min-height: 0; position: relative; direction: ltr; }
.paper-maze svg { position: absolute; width: 100%; height: 100%; }
.paper-sheet .paper-origin { font-size: .75em; color: #444; text-align: center; }
"""

Words = Callable[[str], str]  # puts a message into the reader's language


class Pages(NamedTuple):
    """Something to print: the elements, and the style sheet that they need."""

    body: str
    style: str
    length: int  # in pages

    def document(self, title: str) -> str:
        """Return a whole HTML file, which needs no other file and runs no script."""
        return (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(title)}</title>\n<style>\nbody {{ margin: 0; }}\n"
            f"@media screen {{ body {{ background: #ddd; }} }}{self.style}</style>\n"
            f"{self.body}\n</html>\n"
        )


class _Grid(NamedTuple):
    """How many sheets go down and across a page of this size, in mm within its margins."""

    down: int
    across: int
    width: float
    height: float

    def maze_height(self, aspect: float) -> float:
        width = (self.width + _GAP) / self.across - _GAP
        height = (self.height + _GAP) / self.down - _GAP - _HEADER
        return min(height, width / aspect)


def lay_out(
    sheets: Sequence[Sheet],
    keys: Sequence[Sheet],
    *,
    paper: str = "a4",
    per_page: int = 1,
    keys_per_page: int = 1,
    words: Words = str,
) -> Pages:
    """Put the sheets on pages, and the keys on further ones, turned as suits the mazes best."""
    aspect = (*sheets, *keys)[0].aspect
    short, long = (side - 2 * _MARGIN for side in PAPERS[paper])
    upright, sideways = (
        _best_grid(per_page, aspect, *size) for size in ((short, long), (long, short))
    )
    is_sideways = sideways.maze_height(aspect) > 1.1 * upright.maze_height(aspect)
    grid = sideways if is_sideways else upright
    key_grid = _best_grid(keys_per_page, aspect, grid.width, grid.height)
    pages = [*_pages(sheets, grid, words), *_pages(keys, key_grid, words)]
    grids = "".join(
        f".paper-grid-{each.down}x{each.across} "
        f"{{ grid-template: repeat({each.down}, 1fr) / repeat({each.across}, 1fr); }}\n"
        for each in (grid, key_grid)
    )
    style = (
        f"{_STYLE}{grids}"
        f"@page {{ size: {paper} {'landscape' if is_sideways else 'portrait'}; "
        f"margin: {_MARGIN}mm; }}\n"
        "@media print { .paper-page { height: 99.5vh; } }\n"
        f"@media screen {{ .paper-page {{ width: {grid.width:g}mm; height: {grid.height:g}mm; "
        f"box-sizing: content-box; padding: {_MARGIN}mm; margin: 6mm auto; }} }}\n"
    )
    return Pages("\n".join(pages), style, len(pages))


def _best_grid(sheets: int, aspect: float, width: float, height: float) -> _Grid:
    downs = (down for down in range(1, sheets + 1) if sheets % down == 0)
    grids = (_Grid(down, sheets // down, width, height) for down in downs)
    return max(grids, key=lambda grid: grid.maze_height(aspect))


def _pages(sheets: Sequence[Sheet], grid: _Grid, words: Words) -> Iterator[str]:
    per_page = grid.down * grid.across
    classes = (
        f"paper-page paper-grid-{grid.down}x{grid.across}{' paper-several' if per_page > 1 else ''}"
    )
    for first in range(0, len(sheets), per_page):
        parts = (_sheet(sheet, per_page, words) for sheet in sheets[first : first + per_page])
        yield f'<section class="{classes}">\n{"".join(parts)}</section>'


def _sheet(sheet: Sheet, per_page: int, words: Words) -> str:
    def said(text: str) -> str:
        return escape(words(text))

    lines = [f"<h2>{said(sheet.title)}</h2>", f"<p>{said(sheet.text)}</p>"]
    if sheet.legend:
        entries = (f"<span>{legend_svg(name)} {said(text)}</span>" for name, text in sheet.legend)
        lines.append(f'<p class="paper-legend">{"".join(entries)}</p>')
    if not sheet.is_key:
        lines.append(f'<p class="paper-name">{said(_NAME)}</p>')
    code = _code(sheet.code, per_page) if sheet.code else ""
    origin = f'<p class="paper-origin">{said(sheet.origin)}</p>' if sheet.origin else ""
    return (
        f'<div class="paper-sheet{" paper-key" if sheet.is_key else ""}">'
        f'<div class="paper-head"><div class="paper-words">{"".join(lines)}</div>{code}</div>\n'
        f'<div class="paper-maze">{sheet.svg}</div>{origin}</div>\n'
    )


def _code(code: Code, per_page: int) -> str:
    """Draw a QR code, unless it would take too much of the sheet."""
    # In mm. Phones read squares of a third of one, and larger squares from further away.
    square, largest = (0.42, 45) if per_page == 1 else (0.34, 26)
    if (side := code.side * square) > largest:
        return ""
    return (
        f'<svg class="paper-qr" viewBox="0 0 {code.side} {code.side}" width="{side:.1f}mm" '
        f'height="{side:.1f}mm" aria-hidden="true"><path d="{code.path}" fill="#000"/></svg>'
    )
