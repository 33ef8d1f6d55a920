"""Excel workbooks are read as a spreadsheet program shows them."""

import io
import zipfile

import pytest

from mazepy import MazeError, loads, read
from tests.formats.samples import rooms_maze, symbols
from tests.formats.styles import bits, listed_cells, workbook
from tests.helpers import drawn

pytestmark = pytest.mark.native
MAZE = rooms_maze(1, 4, 6)


def book_of(rows):
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def filled(**colour):
    from openpyxl.styles import Color, PatternFill

    book = book_of(symbols(MAZE, "#", None))
    for cell in (cell for row in book.active for cell in row if cell.value):
        cell.value, cell.fill = None, PatternFill("solid", fgColor=Color(**colour))
    return book


def saved(book, *changes):
    """Return a workbook's bytes, with each (old, new) replaced in all of its parts."""
    file, changed = io.BytesIO(), io.BytesIO()
    book.save(file)
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(changed, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            for old, new in changes:
                part = part.replace(old, new)
            copy.writestr(name, part)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("colour", "changes", "wall"),
    [
        ({"rgb": "FFFF0000"}, [], "#ff0000"),
        ({"indexed": 12}, [], "#0000ff"),
        ({"indexed": 64}, [], "#000000"),
        ({"auto": True}, [], "#000000"),
        ({"theme": 0, "tint": -0.5}, [], "#808080"),
        ({"theme": 4}, [(b"4F81BD", b"102030")], "#102030"),
        ({"theme": 4, "tint": 0.3999755851924192}, [], "#95b3d7"),  # as Excel shows it
    ],
)
def test_a_fill_has_the_colour_that_the_workbook_gives_it(colour, changes, wall):
    reading = read(saved(filled(**colour), *changes))
    assert (reading.maze, reading.legend["wall"], reading.warnings) == (MAZE, [wall], ())


def test_a_workbook_may_have_a_palette_of_its_own():
    book = filled(indexed=9)  # which is usually white
    book._colors = ["00203040"] * 64
    assert read(saved(book)).legend["wall"] == ["#203040"]


def test_a_merged_cell_covers_its_range():
    book = book_of([["A maze"], [], ["S", "#", None, None], [None] * 4, [None, None, None, "G"]])
    book.active.merge_cells("A1:D1")
    book.active.merge_cells("B3:C4")
    assert loads(saved(book), format="trimmed") == drawn("S##. .##. ...G")


def test_a_formula_is_its_saved_value_and_with_none_there_is_no_answer():
    rows = symbols(MAZE, 1, 0)
    rows[2][2] = "=A1"
    assert loads(saved(book_of(rows), (b"</f><v />", b"</f><v>1</v>"))) == MAZE
    with pytest.raises(MazeError, match=r"formula in C3 has no value[^-]*$"):
        read(saved(book_of(rows)))
    with pytest.raises(MazeError, match="formula in A1"):
        read(saved(book_of([["=1", "=0"]] * 2)))
    assert "C3" in read(saved(book_of(rows)), format="xlsx").warnings[0]
    assert loads(saved(book_of([*symbols(MAZE, 1, 0), [], [], ["=SUM(A1:M9)"]]))) == MAZE


def test_a_sheet_may_hold_rooms_or_records():
    assert loads(saved(book_of(bits(MAZE)))) == MAZE
    records = [[row, col, kind] for (row, col), kind in listed_cells(MAZE)]
    assert loads(saved(book_of([["row", "col", "type"], *records]))) == MAZE


def test_an_oversized_sheet_is_refused_unparsed_but_a_small_one_may_misstate_its_size():
    book, stated = book_of(symbols(MAZE, 1, 0)), (b'ref="A1:M9"', b'ref="A1:ZZ4000"')
    assert loads(saved(book, stated)) == MAZE
    damaged = b"<sheetData>", b"<sheetData>" + b"<row>" * 300_000
    with pytest.raises(MazeError, match="sheet is too large"):
        read(saved(book, stated, damaged))


def test_a_workbook_is_measured_before_it_is_unpacked():
    def with_part(name, content):
        file = io.BytesIO(workbook(drawn("S#G"), by_fill=False))
        with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(name, content)
        return file.getvalue()

    for data, words in [
        (with_part("big.bin", bytes(65 << 20)), "64 MiB when unpacked"),
        (with_part("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "entities"),
        (with_part("a.xml", "<a>" * 99 + "</a>" * 99), "nested"),
        (with_part("a.xml", "<a/>")[:999], "damaged"),
    ]:
        with pytest.raises(MazeError, match=words):
            read(data)
