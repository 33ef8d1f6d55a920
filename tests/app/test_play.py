"""The Play view's logic."""

import pickle
import random
import re
from itertools import count, pairwise, product

import pytest

from app.frames import FrameRequest
from app.views.play import wording
from app.views.play.choices import OPPONENTS
from app.views.play.course import LONGEST_GLIDE, Course, cells_along, steps_along
from app.views.play.game import Game, from_text, storage_key
from app.views.play.gestures import Gesture
from app.views.play.guide import way_from
from app.views.play.layers import Line, Token
from app.views.play.player import player_of
from app.views.play.sight import REACH, Sight
from mazepy import Maze, generate, solve
from mazepy.drawing.layers import Search
from mazepy.drawing.pane import Screen
from mazepy.drawing.shapes import Badge, Labels, Path
from mazepy.maze import DIRECTIONS
from mazepy.rooms import moves
from tests.app.stand_ins import controller_for, layer
from tests.helpers import drawn, random_maze

UP, LEFT, RIGHT, DOWN = DIRECTIONS[:4]
# 3x3 rooms. Right leads to a junction, and on to a dead end; down from there leads to the goal.
ROOMS = drawn("S.... ##.## ...#. .###. ....G")
GAPS = drawn("#S### #...# ###.# ....# #G###")  # its ends are in the outer wall, as is another gap


class Table:
    """A page in the Play view, with a clock that the test moves."""

    def __init__(self, maze, screen=None, **settings):
        self.page = controller_for(maze, view="play", **settings)
        self.session, self._frames = self.page.session, count()
        self.session.screen = screen or self.session.screen
        self.settle()

    @property
    def player(self):
        return player_of(self.session)

    @property
    def frame(self):
        return self.page.frames.frame

    def step(self):
        now = next(self._frames) / 60
        is_busy = self.player.advance(now, is_animated=True)
        self.page.update(now)
        return is_busy

    def settle(self):
        assert any(not self.step() for _ in range(300))

    def press(self, *headings):
        for heading in headings:
            self.player.move(heading)
        self.settle()

    def touch(self, *places):
        pane = self.session.panes[0]
        gesture = Gesture(self.player, pane, pane.centre_of(places[0]))
        for place in places[1:]:
            gesture.drag(pane, pane.centre_of(place))
        gesture.release(pane)
        self.settle()

    def hint(self):
        self.player.guide.learn(way_from(self.session.maze, self.player.game.here))
        self.player.show_hint()
        self.settle()


def wandering(rng, maze, turns=25):
    game = Game(Course(maze))
    for _ in range(turns):
        if not game.is_over and (walk := game.course.glide(game.here, rng.choice(DIRECTIONS))):
            game.go(walk)
    return game


def some_mazes(rng, number):
    for seed in range(number):
        yield generate(9, 13, seed=seed, braid=0.4)
        yield random_maze(rng, 7, 9, terrain=seed % 2, diagonal=seed % 3 == 0)


def test_a_glide_takes_the_bends_and_stops_at_a_choice_a_dead_end_or_the_goal():
    course = Course(ROOMS)
    assert course.glide((0, 0), RIGHT)[-1] == (0, 2)
    assert course.glide((0, 2), RIGHT)[-1] == (0, 4)
    assert course.glide((0, 2), DOWN)[-1] == ROOMS.goal
    assert course.glide((0, 0), DOWN) == ()


def test_a_glide_ends_in_the_open_round_a_ring_and_in_an_endless_corridor():
    assert Course(drawn("S.. ... ..G")).glide((0, 1), RIGHT) == ((0, 2),)
    assert len(Course(drawn("S..#G .#.## ...##")).glide((0, 0), RIGHT)) == 8
    corridor = Maze(1, 4001, b"\1" * 4001, (0, 0), (0, 4000))
    assert len(Course(corridor).glide((0, 0), RIGHT)) == 2 * LONGEST_GLIDE


def test_ends_in_the_outer_wall_add_no_move_and_another_gap_is_no_way():
    table = Table(GAPS)
    table.press(DOWN)
    assert table.frame.headline == "Solved in 3 moves"
    assert moves(GAPS, solve(GAPS).steps) == 3


def test_any_wandering_is_legal_is_stored_whole_and_can_be_taken_back():
    rng = random.Random(1)
    for maze in some_mazes(rng, 30):
        game = wandering(rng, maze)
        assert all(onto in maze.neighbors(cell) for cell, onto in pairwise(game.cells))
        assert maze.goal not in game.cells[:-1]
        game = from_text(Course(maze), text := game.as_text())
        assert game.as_text() == text
        while game.steps:
            assert game.cells == cells_along(maze.start, game.steps)
            assert game.cost == pytest.approx(game.course.cost(game.cells))
            game.take_back()
        assert (+game.visits, game.moves) == ({maze.start: 1}, 0)


def test_the_stored_game_of_version_1_opens_and_nothing_else_does():
    assert storage_key(ROOMS) == "mazepy.play.6b90cc70"
    game = from_text(Course(ROOMS), "1 75 2 22.22.11")
    assert (game.here, game.moves, game.seconds, game.hints) == ((0, 2), 3, 75, 2)
    through_a_wall, past_the_goal = "1 0 0 33", "1 0 0 22331133222200"
    for text in ("", "2 0 0 22", "1 0 0 9", "1 -1 0 22", through_a_wall, past_the_goal):
        assert from_text(Course(ROOMS), text) is None


def test_the_time_runs_from_the_first_move_to_the_goal_but_not_out_of_sight():
    game = Game(Course(ROOMS))
    for now in (0, 1, 2):
        game.tick(now)
    game.go(game.course.glide(game.here, RIGHT))
    for now in (3, 4, 5, 600, 601):
        game.tick(now)
    game.go(game.course.glide(game.here, DOWN))
    game.tick(602)
    assert game.seconds == 3
    assert [wording.clock_face(each) for each in (9.9, 754, 3723)] == ["0:09", "12:34", "1:02:03"]


def test_following_hints_from_anywhere_is_a_cheapest_way_on():
    rng = random.Random(2)
    for maze in some_mazes(rng, 12):
        table = Table(maze)
        table.player.take_up(game := wandering(rng, maze, 4))
        best, spent = solve(maze, start=game.here).cost if solve(maze).path else None, game.cost
        while table.player.can_hint:
            table.hint()
            if dots := [each for each in table.frame.pictures[0].layers[1:] if type(each) is Line]:
                table.player.move(DIRECTIONS[int(dots[0].steps[0])], glides=False)
        assert table.player.guide.is_cut_off == (best is None and not game.is_over)
        assert best is None or game.cost - spent == pytest.approx(best)


def test_asking_twice_for_one_hint_counts_once():
    table = Table(ROOMS)
    table.hint()
    table.hint()
    assert (table.player.game.hints, table.player.caption) == (1, "Hint: go to the right.")


def test_nothing_of_the_answer_shows_before_the_dot_reaches_the_goal():
    table = Table(ROOMS)
    table.player.guide.learn(way_from(ROOMS, ROOMS.start))
    table.press(RIGHT)
    table.player.move(DOWN)
    table.step()
    assert table.session.question.answer(print).item == ROOMS
    assert (table.frame.headline, table.frame.length) == ("Find the way to G", 0)
    assert [type(each) for each in table.frame.pictures[0].layers] == [Line, Token]
    table.settle()
    assert table.frame.detail == "No route is shorter. Your time is 0:00, without a hint."


def seen_slowly(course, cells):
    maze, seen = course.maze, set()
    for (row, col), (down, across) in product(cells, DIRECTIONS[:4]):
        for far in range(1 if course.is_door((row, col)) else REACH * course.stride + 1):
            r, c = row + far * down, col + far * across
            if far and not maze.is_open((r, c)):
                break
            seen |= set(product(range(r - 1, r + 2), range(c - 1, c + 2)))
    return seen


def test_sight_grows_and_shrinks_with_the_route():
    rng = random.Random(3)
    for maze in some_mazes(rng, 10):
        game = wandering(rng, maze)
        sight, places = Sight(game.course), [*product(range(-1, 10), range(-1, 14))]
        for length in rng.choices(range(1, len(game.cells) + 1), k=4):
            rows = (*sight.along(game.cells, length), 0, 0)
            seen = {(row, col) for row, col in places if rows[row + 1] >> col + 1 & 1}
            assert seen == seen_slowly(game.course, game.cells[:length])


@pytest.mark.parametrize("walls", ["thin", "blocks"])
def test_the_fog_covers_just_what_is_unseen_and_lies_over_walls_and_costs(walls):
    rng = random.Random(4)
    for maze in some_mazes(rng, 6):
        table = Table(maze, fog="1", walls=walls)
        table.press(*rng.choices(DIRECTIONS[:4], k=3))
        if table.player.has_arrived:
            continue
        shapes = table.page.scenes[0].shapes()
        [fog] = [each for each in shapes if isinstance(each, Path) and each.colour == "fog"]
        above = shapes[shapes.index(fog) + 1 :]
        assert any(isinstance(each, Labels) for each in shapes)
        assert all(isinstance(each, Badge) or each.data.endswith("h.001") for each in above)
        boxes = [map(float, box) for box in re.findall(r"M(\S+) (\S+?)H(\S+?)V(\S+?)H", fog.data)]
        cells = set(product(range(maze.rows), range(maze.cols)))
        covered = {
            (row, col)
            for left, top, right, bottom in boxes
            for row, col in cells
            if top < row + 0.5 < bottom and left < col + 0.5 < right
        }
        assert covered == cells - seen_slowly(table.player.course, table.player.game.cells)


def test_a_shaky_finger_traces_the_route_without_a_false_move():
    rng = random.Random(5)
    for seed in range(6):
        maze = generate(21, 17, seed=seed)
        table, path = Table(maze, Screen(900, 980, 2.625), walls="thin"), solve(maze).path
        table.touch(*((r + rng.uniform(-0.6, 0.6), c + rng.uniform(-0.6, 0.6)) for r, c in path))
        assert table.player.game.steps == steps_along(path)


def test_a_finger_that_slips_over_a_wall_does_not_take_the_dot_round_it():
    table = Table(ROOMS)
    table.touch((0, 0), (1, 0), (2, 0), (4, 0), (4, 4))
    assert not table.player.has_arrived
    table = Table(ROOMS)
    table.touch((0, 0), (1, 0), (2, 0), (3, 0))
    assert table.player.game.here == (0, 0)


def test_a_swipe_means_the_nearest_open_way_once_and_a_tap_walks_back():
    table = Table(ROOMS)
    table.touch((3, 1), (3.4, 1.35), (3.8, 1.7), (4.2, 2.05))  # more down than right
    assert table.player.game.here == (0, 2)
    table.touch((3, 1), (3, 2))
    assert table.player.game.here == (0, 4)
    table.touch((3, 1), (2, 1))
    assert table.player.caption == "There is no way up."
    table.touch((0.2, -0.1))
    assert (table.player.game.here, table.player.game.moves) == ((0, 0), 4)


def test_a_long_swipe_crosses_open_ground():
    table = Table(drawn("S..... ...... .....G", diagonal=True))
    table.touch((2, 0), (2, 1), (2, 2), (2, 3))
    table.touch((0, 0), (1, 1))
    assert table.player.game.here == (1, 4)


def test_the_ways_on_are_told_from_where_the_player_stands():
    table = Table(ROOMS)
    table.press(RIGHT, RIGHT, LEFT)
    assert table.session.announcement == (
        "Move 3. You can go to the left (been there), to the right (the way back), down. "
        "The goal lies 2 down, 1 to the right."
    )
    table = Table(drawn("S7. ..G"))
    table.press(UP)
    assert "no way up. You can go to the right (cost 7), down." in table.session.announcement


def test_undo_takes_back_a_glide_or_a_fresh_start_but_not_the_finish():
    table = Table(ROOMS)
    table.press(RIGHT, RIGHT)
    table.player.start_again()
    assert table.player.game.moves == 0
    for here in ((0, 4), (0, 2)):
        table.player.undo()
        assert table.player.game.here == here
    table.press(DOWN)
    table.player.undo()
    assert table.player.has_arrived


@pytest.mark.parametrize(
    ("maze", "headline"),
    [
        (drawn("S.#G"), "No route"),
        (Maze(1, 2, b"\0\1", (0, 0), (0, 1)), "An end is inside a wall"),
        (Maze(2, 2, b"\1" * 4, (0, 0), (0, 0)), "The start is the goal"),
    ],
)
def test_a_maze_that_cannot_be_won_says_so(maze, headline):
    table = Table(maze, fog="1")
    table.hint()
    table.press(*DIRECTIONS)
    assert (table.frame.headline, table.player.can_hint) == (headline, False)
    assert table.page.scenes[0].shapes()


def test_the_result_weighs_terrain_and_diagonals_as_the_solvers_do():
    table = Table(drawn("S9G ...", diagonal=True))
    table.press(RIGHT, RIGHT)
    assert table.frame.headline == "Solved in 2 moves, cost 10"
    assert table.frame.detail.startswith("The cheapest route takes 2 moves, cost 2.83.")


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_the_race_sets_each_step_beside_the_solver_s_and_names_the_winner(opponent):
    table = Table(ROOMS, opponent=opponent)
    table.press(RIGHT, RIGHT, LEFT, DOWN)
    answer = pickle.loads(pickle.dumps(table.session.question)).answer(print)
    yours, best = answer.frame(FrameRequest()).pictures[0].layers
    assert (yours.steps, best.steps) == ("2222113311332222", "223311332222")
    picture = pickle.loads(pickle.dumps(answer.frame(FrameRequest(4)))).pictures[0]
    assert layer(picture, Token).place == (0, 4)
    assert any(layer(picture, Search).marks)
    theirs, last = solve(ROOMS, opponent).explored, answer.frame(FrameRequest(10**6))
    assert last.length == max(theirs, 16)
    assert last.caption.startswith("You win") == (theirs > 16)
    assert last.caption.startswith("A tie") == (theirs == 16)


def test_a_large_maze_is_played_close_up_and_the_view_keeps_the_dot_in_sight():
    maze = generate(201, 201, seed=1)
    table = Table(maze, Screen(900, 980, 2.625), walls="thin", fog="1")
    assert 28 <= 2 * table.session.panes[0].cell / 2.625 <= 30
    assert table.player.caption == "The goal lies 100 down, 100 to the right."
    table.session.fit()  # a look at the map, which the next move ends
    table.player.go(solve(maze).path[1:401])
    while table.step():
        assert table.session.panes[0].shows(layer(table.frame.pictures[0], Token).place)
    assert len(table.session.panes[0].window.rows) < 30
