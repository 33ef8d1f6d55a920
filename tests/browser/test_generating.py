"""Generating in the page: tilings, shapes, and a generator's playback."""

import io

from PIL import Image
from playwright.sync_api import expect

from mazepy import generate


def test_tilings_shapes_and_playback(new_tab):
    def generated(name):
        tab["generator"].select_option(name)
        tab["generate-start"].click()
        expect(tab["generated"]).to_contain_text(name.title())
        return tab.maze()

    tab = new_tab().visit()
    tab["generate-details"].evaluate("details => { details.open = true }")
    for name, value in (("rows", "6"), ("cols", "7"), ("seed", "3")):
        tab[name].fill(value)
    assert generated("prim") == generate(6, 7, "prim", seed=3, tiling="square")

    tab["generator"].select_option("caves")
    tab["rows"].fill("6")
    tab["tiling"].select_option("hex")
    expect(tab["notice"]).to_contain_text("Caves needs squares")
    expect(tab["generated"]).to_contain_text("Backtracker")
    assert tab.maze() == generate(6, 7, seed=3, tiling="hex")
    expect(tab["generator"].locator("[value=division]")).to_be_disabled()
    generated("prim")
    tab["watch-making"].click()
    expect(tab["caption"]).to_contain_text("of 42.")
    tab["scrub"].fill("42")
    expect(tab["caption"]).to_have_text("The maze is finished.")
    tab["notice-action"].click()
    expect(tab["steps"]).not_to_have_text("Prim")

    tab["tiling"].select_option("round")
    expect(tab["maze-size"]).to_have_text("3 rings")
    expect(tab["cols"]).to_be_hidden()
    expect(tab.reload()["tiling"]).to_have_value("round")
    tab["tiling"].select_option("square")
    expect(tab["maze-size"]).to_contain_text("rooms")

    tab["generate-details"].evaluate("details => { details.open = true }")
    tab["seed"].fill("3")
    assert generated("micromouse") == generate(16, 16, "micromouse", seed=3, tiling="square")
    tab["generator"].select_option("eller")
    tab["mask"].select_option("circle")
    assert generated("eller") == generate(23, 23, "eller", seed=3, mask="circle", tiling="square")
    tab["mask"].select_option("text")
    tab["mask-text"].fill("Lily")
    name = generated("wilson")
    upper_row = name.cells[6 * name.cols : 7 * name.cols]
    assert len(upper_row.replace(b"\0", b" ").split()) >= 3  # the letters stand apart
    picture, file = Image.new("L", (90, 90), 255), io.BytesIO()
    picture.paste(0, (10, 30, 70, 60))
    picture.save(file, "PNG")
    tab["mask"].select_option("picture")
    tab["generator"].select_option("kruskal")
    tab["mask-file"].set_input_files({"name": "a.png", "mimeType": "", "buffer": file.getvalue()})
    expect(tab["generated"]).to_contain_text("Kruskal")
    bar = tab.maze()
    assert abs(bar.cols - 2 * bar.rows) <= 1
    assert len(bar.rooms()) >= bar.rows * (bar.cols - 1)
