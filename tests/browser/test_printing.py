"""Worksheets."""

from playwright.sync_api import expect


def test_a_worksheet_is_one_page_with_the_maze_alone(tab):
    assert b"/Count 1\n" in tab.page.pdf()
    tab.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.page.emulate_media(media="print")
    expect(tab["worksheet"].locator("svg")).to_be_visible()
    expect(tab["app"]).to_be_hidden()
