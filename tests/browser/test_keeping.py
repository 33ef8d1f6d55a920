"""No drawing is lost: to Back, to a repeated address, to undo, or with its tab."""

import random

from playwright.sync_api import expect

from app.editor.edits import blank
from app.state.address import TOO_LARGE
from mazepy import dumps
from tests.browser.tab import fragment
from tests.helpers import drawn, random_maze, tower


def test_back_and_a_repeated_address_return_a_large_maze(tab, new_tab):
    first, second = (random_maze(random.Random(rows), rows, 400, 0.5) for rows in (340, 350))

    def open_large(maze):
        tab.open_file("large.json", dumps(maze, "json").encode())
        expect(tab["maze-size"]).to_have_text(f"{maze.rows} × 400")
        assert (tab.maze(), tab.page.url.partition("#")[2]) == (maze, TOO_LARGE)

    open_large(first)
    tab.show(blank(3, 3))
    open_large(second)
    tab.page.go_back()
    expect(tab["maze-size"]).to_have_text("340 × 400")
    tab.page.evaluate("location.replace(location.href)")
    assert tab.maze() == first

    other = new_tab(beside=tab).visit(f"#{TOO_LARGE}")
    expect(other["notice"]).to_contain_text("last such maze")
    assert other.maze() == first


def test_a_drawing_outlives_its_tab_and_undo_takes_back_an_example_whole(tab, new_tab):
    tab.show(blank(3, 4), view="meet", hands="rl", terrain="1")
    tab.drag(blank(3, 4), (1, 1))
    outcome = tab["outcome"].inner_text()
    tab.open_example("trap")
    expect(tab["steps"]).to_have_text("44 steps")
    assert {"hands", "terrain"} & set(tab.shared()[1].texts) == {"terrain"}
    tab["undo"].click()
    expect(tab["outcome"]).to_have_text(outcome)
    expect(tab["rows"]).to_have_value("3")
    tab.shared()
    tab.page.close()

    later = new_tab(beside=tab).visit()
    later["examples"].click()
    cards = later["recent-list"].locator("button")
    expect(cards).to_have_count(2)
    cards.filter(has_text="3 × 4").click()
    expect(later["outcome"]).to_have_text(outcome)
    assert later.maze() == drawn("S... .#.. ...G")

    later.page.goto(later.url + fragment(tower()))
    later["rows"].fill("301")
    later["cols"].fill("201")
    later["resize"].click()
    later["generate-now"].click()
    expect(later["notice"]).to_contain_text("Generating")
    later["diagonal"].check()
    expect(later["generated"]).to_contain_text("seed")
    maze = later.maze()
    assert (maze.rows, maze.cols, maze.diagonal) == (301, 201, True)
    later["undo"].click()
    expect(later["generated"]).to_be_empty()
