"""Worksheets and booklets, printed to PDF and read back as a pupil's phone would."""

import pypdfium2
import zxingcpp
from playwright.sync_api import expect

import mazepy
from tests.browser.hosting import WEB_NAME
from tests.helpers import drawn

COUNT_PRINTS = "window.prints = 0; window.print = () => { window.prints++ }"
ROUTE_BLUE = (0x25, 0x63, 0xEB)


def printed(tab):
    """Print as the browser's menu does; after the dialog, this is the printing that it began."""
    return list(pypdfium2.PdfDocument(tab.page.pdf(prefer_css_page_size=True)))


def from_dialog(tab, **choices):
    before = tab.page.evaluate("prints")
    tab["save"].click()
    tab["print"].click()
    for name, value in choices.items():
        field = tab[f"print-{name.replace('_', '-')}"]
        if value is True:
            field.check()
        else:
            (field.fill if isinstance(value, int) else field.select_option)(str(value))
    tab["print-start"].click()
    tab.page.wait_for_function(f"() => prints > {before}")
    return printed(tab)


def text(page):
    return " ".join(page.get_textpage().get_text_range().split())


def shows_route(page):
    picture = page.render(scale=2).to_pil().convert("RGB")
    return ROUTE_BLUE in {colour for _, colour in picture.getcolors(1 << 24)}


def scanned(page):
    codes = zxingcpp.read_barcodes(page.render(scale=4).to_pil())
    assert all("/view=play/" in code.text for code in codes)
    return [mazepy.loads(code.text) for code in codes]


def test_sheets_keys_and_a_booklet(new_tab, host):
    host.url = host.url.replace("127.0.0.1", WEB_NAME)  # no QR code may lead to this computer
    tab = new_tab().visit()
    maze = mazepy.generate(10, 8, "braid", seed=1, tiling="square")
    tab.page.evaluate(f"() => {{ {COUNT_PRINTS} }}")
    tab.show(maze, solver="dfs")
    sheet, key = from_dialog(tab, key=True, paper="a4")
    assert text(sheet) == "Maze Find the shortest way from S to G. Name"
    assert text(key) == f"Answer key The shortest way: {mazepy.solve(maze).steps} moves."
    assert (shows_route(sheet), shows_route(key), scanned(sheet)) == (False, True, [maze])
    assert [round(side) for side in sheet.get_size()] == [595, 842]

    [again] = printed(tab)  # the browser's own Print never gives the answer
    assert (shows_route(again), scanned(again)) == (False, [maze])

    tab.show(drawn("S#.# .... .#.# #..G"), view="meet", passing="1")
    expect(tab["outcome"]).to_contain_text("meet")
    sheet, key = from_dialog(tab)
    assert "Swapping places is a meeting too. Do they meet?" in text(sheet)
    assert "They meet at (1, 2) on step 5." in text(key)
    assert "B's trail, from G" in text(key)

    pages = from_dialog(tab, what="set", count=5, rows=8, cols=7, per_page="4", paper="letter")
    mazes = [maze for page in pages for maze in scanned(page)]
    assert [shows_route(page) for page in pages] == [False, False, True, True]
    assert (len(set(mazes)), {maze.rows for maze in mazes}) == (5, {15})
    assert [round(side) for side in pages[0].get_size()] == [612, 792]

    tab["save"].click()
    tab["print"].click()
    tab["print-count"].fill("999")
    tab["print-start"].click()
    expect(tab["print-problem"]).to_contain_text("from 1 to 200 mazes")
    expect(tab["print-count"]).to_be_visible()

    tab["print-count"].fill("5")
    tab["print-seed"].fill(text(pages[0]).rpartition("seed ")[2])  # as a sheet gives it
    with tab.page.expect_download() as download:
        tab["print-pdf"].click()
    saved = list(pypdfium2.PdfDocument(download.value.path()))
    assert {maze for page in saved for maze in scanned(page)} == set(mazes)

    maze = mazepy.generate(6, seed=1, tiling="round")
    tab.show(maze)
    sheet, key = from_dialog(tab, what="this")
    assert (shows_route(sheet), shows_route(key), scanned(sheet)) == (False, True, [maze])
    pages = from_dialog(tab, what="set", count=2, rows=5, per_page="2")
    assert "2 mazes · 5 rings" in text(pages[0])
    assert [(each.tiling.name, each.rows) for each in scanned(pages[0])] == [("round", 5)] * 2
