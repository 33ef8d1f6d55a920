"""Pages as HTML, for a browser to print. Unlike our PDF, a browser has type for any language."""

from collections.abc import Sequence
from html import escape

from mazepy.drawing.shapes import Figure
from mazepy.drawing.svg import paint_svg

_PIXELS_PER_MM = 96 / 25.4

# Every class has the prefix, since this style sheet joins the page's own. A page's height follows
# the paper that is really used, so that a smaller one does not split it.
_STYLE = """
.paper-page { break-inside: avoid; }
.paper-page + .paper-page { break-before: page; }
.paper-page svg { display: block; margin: auto; }
@media print {
  .paper-page svg { max-width: 100%; }
  .paper-upright svg { max-height: 99.5vmax; }
  .paper-sideways svg { max-height: 99.5vmin; }
}
@media screen { .paper-page { margin: 6mm 0; } }
"""


def body(pages: Sequence[Figure]) -> str:
    return "\n".join(
        f'<section class="paper-page {_way(page)}">{paint_svg(page, _PIXELS_PER_MM)}</section>'
        for page in pages
    )


def style(pages: Sequence[Figure]) -> str:
    """Return the style sheet that `body` needs. Keys may be turned the other way than sheets."""

    def paper(page: Figure) -> str:
        return f"{{ size: {page.width:g}mm {page.height:g}mm; margin: 0; }}\n"

    rules = f"{_STYLE}@page {paper(pages[0])}"
    if (way := _way(pages[-1])) != _way(pages[0]):
        rules += f".{way} {{ page: {way}; }}\n@page {way} {paper(pages[-1])}"
    return rules


def document(pages: Sequence[Figure], title: str) -> str:
    """Return a whole HTML file, which needs no other file and runs no script."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\nbody {{ margin: 0; }}\n"
        f"@media screen {{ body {{ background: #ddd; }} }}{style(pages)}</style>\n"
        f"{body(pages)}\n</html>\n"
    )


def _way(page: Figure) -> str:
    return "paper-sideways" if page.width > page.height else "paper-upright"
