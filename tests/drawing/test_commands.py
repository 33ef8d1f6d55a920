import json

import pytest

from mazepy import generate, loads, solve
from mazepy.cli import main

pytestmark = pytest.mark.native


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        status = main(command.split())
        return status, *capsys.readouterr()

    return run


def test_generate_in_rooms_with_a_drawn_mask(run, tmp_path):
    (tmp_path / "ell.txt").write_text("S...\n.#..\n.##.\n...G\n")
    _, out, _ = run("generate 2x2 --rooms --seed 1 --mask ell.txt --json")
    assert loads(out) == generate(3, 3, seed=1, mask=[[1, 0], [1, 1]])
    assert run("generate 1x2 --rooms --seed 1 --walls thin")[1].endswith("\n|S  G |\n+--+  +\n")
    run("generate 3x3 --tiling square --seed 1 --output rooms.json")
    assert run("generate 11x11 --seed 1 --mask rooms.json")[0] == 0
    assert "save it as text" in run("solve rooms.json --show matrix")[2]
    assert "from 1 to 2048 rooms" in run("generate 0x3000 --rooms")[2]
    assert len(run("generate 6x8 --rooms --algorithm micromouse --seed 1")[1].splitlines()) == 13


CODE = 'z" fill="#000000"'  # only a QR code is filled with black


def test_a_booklet_lists_its_mazes(run, tmp_path):
    _, out, _ = run(
        "booklet 6x5 --count 5 --seed 2 --per-page 2 --output set.html --json "
        "--base https://example.org/"
    )
    answer, html = json.loads(out), (tmp_path / "set.html").read_text("utf-8")
    assert len(answer["mazes"]) == html.count(CODE) == html.count("Answer key") == 5
    assert answer["pages"] == html.count("<section") == 5
    for each in answer["mazes"]:
        assert solve(loads(each["link"])).steps == each["steps"] == 2 * each["moves"]
        assert f"seed {each['seed']}<" in html
    assert "no QR codes" in run("booklet 6x5 --count 1 --output set.html")[2]
    assert CODE not in (tmp_path / "set.html").read_text("utf-8")
    assert "--output set.pdf" in run("booklet 6x5 --output set.doc")[2]


@pytest.mark.native
def test_a_booklet_as_pdf_and_as_a_book(run, tmp_path):
    import pypdfium2
    import zxingcpp

    def made(options):
        command = f"booklet 6x5 --count 2 --seed 2 --base https://example.org/ --json {options}"
        mazes = json.loads(run(f"{command} --output set.pdf")[1])["mazes"]
        pages = list(pypdfium2.PdfDocument((tmp_path / "set.pdf").read_bytes()))
        codes = zxingcpp.read_barcodes(pages[0].render(scale=4).to_pil())
        words = " ".join(pages[0].get_textpage().get_text_range().split())
        return mazes[0]["link"], pages, [code.text for code in codes], words

    link, pages, codes, words = made("")
    assert (len(pages), codes) == (3, [link])
    assert words.endswith("G. Name 2 mazes · 6×5 rooms · Rectangle · Medium · set’s seed 2")
    assert not list(pages[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    _, pages, codes, words = made("--paper 6x9in --no-name --no-footer --no-code")
    assert {page.get_size() for page in pages} == {(432, 648)}
    assert (codes, words) == ([], "Maze 1 Find the shortest way from S to G.")
    assert "too small" in run("booklet 6x5 --paper 7x7cm --per-page 6 --output set.pdf")[2]


@pytest.mark.parametrize(
    ("options", "footer"),
    [
        ("4 --tiling round", "4 rings · Circle"),
        ("7x8 --tiling hex --mask heart", "7×8 rooms (hex) · Heart"),
    ],
)
def test_a_booklet_of_another_tiling(run, tmp_path, options, footer):
    _, out, _ = run(f"booklet {options} --count 3 --seed 1 --json --output set.html")
    html, mazes = (tmp_path / "set.html").read_text("utf-8"), json.loads(out)["mazes"]
    assert html.count(footer) == 3
    for each in mazes:
        assert solve(loads(each["link"])).steps == each["moves"]
        assert f"The shortest way: {each['moves']} moves." in html
        alone = f"generate {options} --algorithm {each['algorithm']} --seed {each['seed']} --json"
        assert loads(run(alone)[1]) == loads(each["link"])
    assert "from 2 to 50 rings" in run("booklet 51 --tiling round --json")[2]
    assert "both" in run("booklet 5 --json")[2]


def test_animate_a_race_a_walk_and_one_step(run, tmp_path):
    run("generate 5x5 --seed 1 --output m.png")
    assert run("animate m.png race.gif --algorithm bfs --algorithm astar --walls thin")[0] == 0
    assert run("animate m.png walk.svg --meet --hands left,right")[0] == 0
    assert run("animate m.png step.png --step 2")[0] == 0
    assert "<animate" in (tmp_path / "walk.svg").read_text()
    assert "is the input" in run("animate m.png m.png --step 1")[2]
    assert "only with --meet" in run("animate m.png a.gif --passing")[2]
    assert {path.name for path in tmp_path.iterdir()} == {
        "m.png",
        "race.gif",
        "walk.svg",
        "step.png",
    }
