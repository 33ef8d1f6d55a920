"""Other programs' SVG: only what a browser would paint is read."""

from itertools import product

import pytest

from mazepy import MazeError, read
from tests.formats.samples import rooms_maze, with_inner_ends
from tests.formats.styles import svg, svg_lines

pytestmark = pytest.mark.native

MAZE = rooms_maze(7, 4, 5)
CELLS = list(product(range(MAZE.rows), range(MAZE.cols)))
WALLS = [cell for cell in CELLS if not MAZE.is_open(cell)]
GATE = '<rect x="30" y="30" width="10" height="10" %s/>'  # on the room at (3, 3)
PLAIN = GATE % ""


def each_wall(template):
    return "".join(template.format(x=10 * col, y=10 * row) for row, col in WALLS)


SQUARES = each_wall('<rect x="{x}" y="{y}" width="10" height="10"/>')
UNPAINTED = [
    *(f"<{tag}>{PLAIN}</{tag}>" for tag in ("defs", "symbol", "marker", "mask", "clipPath")),
    f"<pattern>{PLAIN}</pattern>",
    f'<g opacity="0"><g opacity="1">{PLAIN}</g></g>',
    f'<g visibility="collapse">{PLAIN}</g>',
    '<g style="display: none">' + GATE % 'display="inline"' + "</g>",
    f'<g fill="none">{PLAIN}</g>',
    f'<g fill-opacity="0%">{PLAIN}</g>',
    GATE % 'fill="transparent" stroke="black" stroke-width="0"',
    GATE % 'fill="currentColor" color="white"',
    GATE % 'id="a" class="b"' + "<style>#a { opacity: 0 } .b { opacity: 1 }</style>",
    f'<style>/* c */ g.off > rect {{ visibility: hidden }}</style><g class="x off">{PLAIN}</g>',
    '<clipPath id="c"><rect width="9" height="9"/></clipPath>' + GATE % 'clip-path="url(#c)"',
    f'<mask id="m">{PLAIN}</mask>' + GATE % 'mask="url(#m)"',
    PLAIN + GATE % 'fill="white"',
    '<rect x="30" y="30" width="10"/><path d="z"/>',
    '<path fill-rule="evenodd" d="M30 30h10v10h-10zM30 30h10v10h-10z"/>',
    '<path d="M30 30h10v10h-10zM30 30v10h10v-10z"/>',
]
PAINTED = [
    '<g visibility="hidden">' + GATE % 'visibility="visible"' + "</g>",
    '<g fill="none">' + GATE % 'style="fill: black" fill="none"' + "</g>",
    "<style>@media print { rect { display: none } } rect:hover { fill: none }</style>" + PLAIN,
    '<use href="#g"/><defs>' + GATE % 'id="g"' + "</defs>",
    '<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol>'
    '<use href="#s" x="30" y="30" width="10" height="10"/>',
    '<mask id="m">' + GATE % 'fill="white"' + "</mask>" + GATE % 'mask="url(#m)"',
    '<linearGradient id="l"><stop stop-color="#111"/></linearGradient>' + GATE % 'fill="url(#l)"',
    '<path d="M30 30h10v10h-10zM30 30h10v10h-10z"/>',
    '<path d="M30 30h10v10h-10z oops"/>',
    '<path d="M30 35h10" stroke="black" stroke-width="10"/>',
    '<rect width="1" height="1" transform="translate(40 30) rotate(90) scale(10)"/>',
]


@pytest.mark.parametrize("gate", UNPAINTED + PAINTED)
@pytest.mark.heavy
def test_a_shape_is_a_wall_only_if_it_is_painted(gate):
    reading = read(svg(SQUARES + gate))
    walls = {cell for cell in CELLS if not reading.maze.is_open(cell)}
    assert walls ^ set(WALLS) == ({(3, 3)} if gate in PAINTED else set())
    assert not reading.warnings


def test_a_use_may_name_any_shape_or_another_use():
    brick = '<rect id="a" width="10" height="10"/><use id="b" href="#a" x="10"/>'
    uses = each_wall('<use href="#b" x="{x}" y="{y}"/>')
    assert read(svg(f'<g fill="none">{brick}</g>{uses}')).maze == MAZE


def test_uses_that_multiply_are_refused():
    layers = (f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    with pytest.raises(MazeError, match="too large"):
        read(svg('<g id="a0"/>' + "".join(layers)))


def test_what_lies_outside_the_view_is_not_read():
    outside = '<rect x="110" width="10" height="90"/>'
    assert read(f'<svg viewBox="0 0 110 90">{SQUARES}{outside}</svg>').maze == MAZE


def test_a_slanted_wall_leaves_no_answer():
    with pytest.raises(MazeError, match=r"\(3, 3\) is neither wall nor floor"):
        read(svg_lines(MAZE).replace("</g>", '<path d="M10 10L20 20"/></g>'))


def labelled(maze, start, goal):
    texts = (
        f'<text x="{5 * col}" y="{5 * row + 2}" font-size="6" text-anchor="middle">{text}</text>'
        for (row, col), text in ((maze.start, start), (maze.goal, goal), ((-9, 5), "A title"))
    )
    return svg_lines(maze).replace("</g>", "".join(texts) + "</g>")


@pytest.mark.parametrize("texts", [("S", "E"), ("Start", "FINISH"), ("🐭", "🧀")])
def test_texts_mark_the_ends(texts):
    maze = with_inner_ends(rooms_maze(2, 5, 4, openings=False))
    reading = read(labelled(maze, *texts))
    assert (reading.maze, reading.warnings) == (maze, ())


def test_only_a_text_inside_the_maze_is_a_warning():
    maze = with_inner_ends(rooms_maze(2, 5, 4, openings=False))
    assert "may mark the ends" in read(labelled(maze, "🦊", "🏠")).warnings[0]
    assert not read(labelled(maze, "", "")).warnings
