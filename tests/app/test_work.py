"""My work: what is kept, what it is called, and the file that holds it."""

import json
import random

import pytest

from app.editor.edits import blank
from app.first_session import first_session
from app.state import counterexample
from app.state.address import TOO_LARGE, Address, address_of, resolve
from app.state.history import MADE, Recipe
from app.state.settings import VIEW, Settings
from app.state.work import Works
from app.views import my_work
from app.views.code.choices import CODE, TASK
from app.views.code.programs import Programs
from app.views.count.counter import Kept
from app.views.count.examples import open_in_meet
from app.views.titles import titles
from mazepy import MazeError, generate
from mazepy.checking.listings import listing
from mazepy.meeting import BOOK
from tests.app.stand_ins import Store, controller_for
from tests.counting.test_tally import GOLDEN_SWEEP
from tests.helpers import drawn, random_maze

MAZE = drawn("S#.# .... .#.# #..G")
# As the releases wrote them. The first release stored only paused counts.
RELEASED = {
    "mazepy.count.4x6.sweep": GOLDEN_SWEEP,
    "mazepy.recent.0a1b2c3d4e5f": "1 1798000000 m1.4x4.0.15.b.r6c/view=meet/hands=rl/crc=bc806fbb",
    "mazepy.recent.generated": "1 1798000100 m1.5x5.0.24.b.rWtfgA/crc=479869d3",
    "mazepy.code.80054067181d": (
        '{"version": 1, "time": 1798000200.5, "source": "def meets(maze):  # \\u00e9\\n"}'
    ),
    "mazepy.count.2x2.frontier": (
        'mazepy-checkpoint 2 593f7ea8\n{"rows":2,"cols":2,"method":"frontier","rule":{"hands":'
        '["right","right"],"until":"either","tie":"meet","passing":false},"charts":false,'
        '"groups":1,"split":"solvable-meetings-repeats","chunks":3,"done":"7","seconds":0.0,'
        '"total":{"grids":16,"solvable":3,"meeting":2,"by_step":[],"by_cell":[]},'
        '"step_chunks":[],"cell_chunks":[]}\n'
    ),
}
RELEASED_FAILING = "m1.1x3.0.2.b.4A/view=code/own=f9b0da5d.thin.m1.5x5.0.24.b.rWtfgA/crc=42be8480"
GOLDEN_WORK = (
    '{"version": 1, "kind": "program", "maze": "m1.4x4.0.15.b.r6c", "settings": {"code": "SwQA", '
    '"later": "x"}, "origin": "0a0b0c0d", "name": "Lab", "time": 1799000000.5}'
)
GOLDEN_FILE = (
    f'{{"format": "mazepy-work", "version": 1, "works": {{"work.01": {GOLDEN_WORK}}}, '
    f'"counts": [{json.dumps(GOLDEN_SWEEP)}]}}'
).encode()


class Tab:
    def __init__(self, store):
        self.page = controller_for(MAZE, store=store)
        self.session, self.works = self.page.session, self.page.works
        self.programs = Programs(self.session, self.works)

    def settle(self):
        self.page.after_event()
        if self.session.settings[VIEW] == "code":
            self.programs.update()
            self.page.after_event()

    def visit(self, code, task=""):
        self.session.visit(MAZE, Settings({"view": "code"}).changed(CODE, code).changed(TASK, task))
        self.settle()

    def type(self, source):
        self.programs.edit(source)
        self.settle()

    def draw(self, maze):
        self.session.edit(maze)
        self.settle()

    def sources(self):
        return sorted(filter(None, (work.settings[CODE] for work in self.works.all().values())))

    def mazes(self):
        return [work.decoded_maze() for work in self.works.all().values() if work.kind == "maze"]


def restored(data, store):
    return my_work.restore(data, Works(store), Kept(store))


def test_all_that_the_releases_stored_is_listed_saved_and_edited_in_its_place():
    store, elsewhere = Store(RELEASED), Store()
    assert restored(my_work.as_file(Works(store), Kept(store)), elsewhere) == "Added 5 items."
    for each in (store, elsewhere):
        program, generated, drawing = (works := Works(each).all()).values()
        assert [*titles(works).values()] == ["meets()", "Drawing (2)", "Drawing"]
        assert (program.settings[CODE], program.time) == ("def meets(maze):  # é\n", 1798000200.5)
        assert (generated.decoded_maze(), drawing.decoded_maze()) == (generate(5, 5, seed=1), MAZE)
        assert drawing.settings.texts == {"view": "meet", "hands": "rl"}
        assert sorted(tally.fraction == 1 for tally in Kept(each).all().values()) == [False, True]
    tab = Tab(store)
    tab.page.open_work("code.80054067181d", program)
    tab.settle()
    assert store == RELEASED
    tab.type("mended")
    assert (store.keys(), tab.sources()) == (RELEASED.keys(), ["mended"])


def test_a_released_address_of_a_failing_maze_still_leads_back():
    maze, settings = resolve(Address(RELEASED_FAILING))
    page = controller_for(maze, **settings.texts)
    assert page.session.maze == drawn("S.G")
    counterexample.restore(page.session)
    assert page.session.maze == generate(5, 5, seed=1)


def test_version_1_of_a_work_and_of_the_file():
    store = Store()
    assert restored(GOLDEN_FILE, store) == "Added 2 items."
    assert store["mazepy.work.01"] == GOLDEN_WORK
    tab = Tab(store)
    tab.page.open_work("work.01", tab.works.get("work.01"))
    assert (tab.session.maze, tab.session.settings[CODE]) == (MAZE, "a")
    assert restored(GOLDEN_FILE, store) == "All that the file holds is here already."
    tab.type("newer")
    assert restored(GOLDEN_FILE, store) == "Added 1 item."
    newer = tab.works.get("work.01")
    assert (newer.settings[CODE], newer.name, newer.settings.texts["later"]) == (
        "newer",
        "Lab",
        "x",
    )
    assert tab.sources() == ["a", "newer"]


def test_one_program_that_answers_two_assignments_is_restored_twice():
    store = Store()
    restored(GOLDEN_FILE, store)
    assert restored(GOLDEN_FILE.replace(b'"later"', b'"assignment"'), store) == "Added 1 item."


def test_a_file_that_is_not_understood_says_so():
    for data in (GOLDEN_FILE[:-9], b"[]", b"\xff", b"[" * 1000):
        with pytest.raises(MazeError, match="not a whole file"):
            restored(data, Store())
    with pytest.raises(MazeError, match="newer mazepy"):
        restored(GOLDEN_FILE.replace(b'"version": 1', b'"version": 2', 1), Store())
    for old, new in (
        (b"work.01", b"theme"),
        (b'"SwQA"', b"7"),
        (b"1799000000.5", b"NaN"),
        (b"4x4", b"9x9"),
    ):
        said = restored(GOLDEN_FILE.replace(old, new), Store())
        assert said.startswith("Added 1 item. 1 item in the file is damaged")


def test_what_was_only_looked_at_is_not_stored():
    tab = Tab(store := Store())
    tab.visit("starter", "Lab")
    tab.programs.start_from("dfs")
    tab.session.settings = tab.session.settings.updated({"terrain": "1"})
    for look in (
        lambda: counterexample.show(tab.session, blank(1, 1)),
        lambda: tab.page.open_picked(blank(3, 3), Settings()),
        lambda: tab.page.pick_tab("count"),
        lambda: open_in_meet(tab.session, blank(4, 4), BOOK),
        tab.session.clear,
    ):
        look()
        tab.settle()
    assert store == {}


@pytest.mark.parametrize("seed", range(2))
def test_a_work_is_only_ever_replaced_by_an_edit_of_what_was_on_screen(seed):
    chance, store = random.Random(seed), Store()
    tabs, kept = [Tab(store), Tab(store)], set()
    for step in range(120):
        tab, maze = chance.choice(tabs), random_maze(chance, 6, 6, 0.5)
        session, works = tab.session, [*tab.works.all().items()]
        edited, made = None, set()
        match chance.randrange(8):
            case 0 | 1:
                edited, made = session.maze, {maze}
                session.edit(maze)
            case 2:
                made = {maze}
                session.open(maze, recipe=Recipe("prim", step, 0))
            case 3:
                before = session.drawing
                chance.choice([session.undo, session.redo])()
                edited = before.maze if before.document is session.drawing.document else None
            case 4:
                tab.visit("starter", chance.choice("AB"))
            case 5 | 6 if works:
                tab.page.open_work(*chance.choice(works[:3]))
            case 7 if session.settings[VIEW] == "code":
                edited, made = session.settings[CODE], {str(step)}
                tab.programs.edit(str(step))
        tab.settle()
        wanted, kept = (kept - {edited}) | made, {*tab.mazes(), *tab.sources()}
        assert kept >= wanted, step
    assert len(kept) > 12


def test_a_second_tab_goes_on_in_a_copy_and_a_reload_in_the_same_work():
    first, second = Tab(store := Store()), Tab(store)
    first.draw(blank(2, 2))
    second.page.open_work(*second.works.all().popitem())
    second.draw(blank(3, 3))
    first.page.pick_tab("meet")
    first.settle()
    assert first.mazes() == [blank(3, 3)]
    first.draw(blank(4, 4))
    reloaded = Tab(store)
    reloaded.session.visit(first.session.maze, first.session.settings)
    reloaded.page.take_documents(first.page.documents)
    reloaded.draw(blank(5, 5))
    assert {*first.mazes()} == {blank(3, 3), blank(5, 5)}


def test_an_assignment_offers_its_own_answer_and_undo_leaves_the_program_alone():
    tab = Tab(Store())
    for link, answer in ((("starter", "Lab 1"), "one"), (("no task",), "two")):
        tab.visit(*link)
        assert tab.programs.answer is None
        tab.type(answer)
        tab.session.undo()
    for link, answer in ((("revised starter", "Lab 1"), "one"), (("no task",), "two")):
        tab.visit(*link)
        tab.programs.open_answer()
        assert (tab.session.settings[CODE], tab.programs.answer) == (answer, None)
    assert tab.sources() == ["one", "two"]


def test_programs_are_named_and_pasting_over_one_keeps_it():
    tab = Tab(Store())
    tab.visit("")
    for source in (listing("bfs"), listing("bfs") + "#", listing("walker"), listing("astar")):
        tab.type(source)
    for task in ("", "Find the way.\nThen stop.", "迷" * 99):
        tab.visit("", task)
        tab.type("def main(): pass\ndef bfs(grid): pass")
    named = ["solve()", "walk()", "solve() (2)", "bfs()", "Find the way.", "迷" * 60]
    assert sorted(titles(tab.works.all()).values()) == sorted(named)


def test_what_does_not_fit_is_held_and_takes_the_next_free_room():
    tab = Tab(store := Store())
    tab.draw(blank(2, 2))
    [older] = tab.works.all()
    store.is_full = True
    for side in (3, 4):
        tab.draw(blank(side, side))
    assert (len(tab.works.at_risk), {*tab.mazes()}) == (1, {blank(2, 2), blank(4, 4)})
    assert restored(my_work.as_file(tab.works, Kept(store)), Store()) == "Added 2 items."
    store.is_full = False
    tab.works.delete(older)
    assert (tab.works.at_risk, Tab(store).mazes()) == (set(), [blank(4, 4)])


@pytest.mark.parametrize("mask", [None, (b"\0\1\1", b"\1\1\0")])
def test_a_link_holds_the_seed(mask):
    session, recipe = Tab(Store()).session, Recipe("prim", 7, 0.3, mask)
    session.open(blank(3, 5), recipe=recipe)
    address = address_of(session.maze, session.shared_settings)
    assert "/made=prim.7.30" in address.fragment
    assert first_session(address, MAZE, Store()).drawing.recipe == recipe
    assert [MADE.parse(text) for text in ("ant.7.0", "prim.7.101", "prim.7.0.x")] == [None] * 3


def test_a_large_address_without_its_maze_gets_the_last_one_and_says_so():
    tab, large = Tab(store := Store()), random_maze(random.Random(4), 400, 400, 0.5)
    assert "ask for it as a file" in first_session(Address(TOO_LARGE), MAZE, store).notice.text
    tab.draw(large)
    session = first_session(Address(TOO_LARGE), MAZE, store)
    assert (session.maze, "last such maze" in session.notice.text) == (large, True)
