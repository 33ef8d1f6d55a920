"""The Play view's logic."""

import pickle
import random
from itertools import count, pairwise, product

import pytest

from app.frames import FrameRequest
from app.views.play import OPPONENTS, wording
from app.views.play.board import Fog, PlayerDot, RouteLine
from app.views.play.game import COMPASS, LONGEST_GLIDE, SIGHT, Course, Game, GameSlot
from app.views.play.gestures import Gesture
from app.views.play.player import Sight, player_of, way_from
from mazepy import Maze, generate, solve
from mazepy.drawing.layers import Search
from mazepy.drawing.pane import Screen
from mazepy.drawing.shapes import Badge, Path
from mazepy.maze import DIRECTIONS
from mazepy.rooms import TILINGS, as_blocks, as_rooms
from mazepy.rooms.maze import with_ends
from tests.app.stand_ins import controller_for, layer
from tests.helpers import drawn, random_maze
from tests.rooms.test_generating import made

UP, LEFT, RIGHT, DOWN = COMPASS[:4]
# 3x3 rooms. Right leads to a junction, and on to a dead end; down from there leads to the goal.
GRID = drawn("S.... ##.## ...#. .###. ....G")
ROOMS = as_rooms(GRID)
PHONE = Screen(900, 980, 2.625)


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

    def touch(self, *points):
        """Press, drag and release at points of the maze, as (x, y)."""
        pane = self.session.panes[0]
        gesture = Gesture(self.player, pane, pane.on_screen(points[0]))
        for point in points[1:]:
            gesture.drag(pane, pane.on_screen(point))
        gesture.release(pane)
        self.settle()

    def hint(self):
        self.player.guide.learn(way_from(self.session.maze, self.player.game.here))
        self.player.show_hint()
        self.settle()


def wandering(rng, maze, turns=25):
    game = Game(Course(maze))
    for _ in range(turns):
        if not game.is_over and (onto := game.way_towards(rng.choice(COMPASS))):
            game.go(game.course.glide(game.here, onto))
    return game


def some_mazes(rng, number):
    for seed in range(number):
        yield made(list(TILINGS)[seed % len(TILINGS)], 5, 7, seed=seed, braid=0.4)
        yield random_maze(rng, 7, 9, terrain=seed % 2, diagonal=seed % 3 == 0)


def test_a_glide_takes_the_bends_and_stops_at_a_choice_a_dead_end_or_the_goal():
    course = Course(ROOMS)
    assert course.glide((0, 0), (0, 1)) == [(0, 1)]
    assert course.glide((0, 1), (0, 2)) == [(0, 2)]
    assert course.glide((0, 1), (1, 1))[-1] == ROOMS.goal


def test_a_glide_ends_in_the_open_round_a_ring_and_in_an_endless_corridor():
    assert Course(drawn("S.. ... ..G")).glide((0, 1), (0, 2)) == [(0, 2)]
    assert len(Course(drawn("S..#G .#.## ...##")).glide((0, 0), (0, 1))) == 8
    corridor = Maze(1, 4001, b"\1" * 4001, (0, 0), (0, 4000))
    assert len(Course(corridor).glide((0, 0), (0, 1))) == LONGEST_GLIDE


@pytest.mark.parametrize("tiling", TILINGS)
def test_each_door_has_a_name_and_a_key_of_its_own(tiling):
    maze = made(tiling, 13, 4)
    pairs = [(a, b) for a in maze.tiling for b in maze.tiling.around(a) if b in maze.tiling]
    maze = maze.with_doors(pairs)
    for room in maze.rooms():
        game = Game(course := Course(with_ends(maze, room, None)))
        for onto, way in course.ways_from(room).items():
            assert game.way_towards(course.nearest_heading(way)) == onto


def test_an_arrow_between_two_doors_takes_the_one_not_tried_yet():
    maze = made("hex", 2, 2).with_doors([((1, 0), (0, 0)), ((1, 0), (0, 1))])
    game = Game(Course(with_ends(maze, (1, 0), None)))
    game.go([first := game.way_towards(UP), (1, 0)])
    assert {first, game.way_towards(UP)} == {(0, 0), (0, 1)}


def test_any_wandering_is_legal_is_stored_whole_and_can_be_taken_back():
    rng = random.Random(1)
    for maze in some_mazes(rng, 24):
        played, slot = wandering(rng, maze), Table(maze).player.slot
        assert all(onto in maze.neighbors(cell) for cell, onto in pairwise(played.cells))
        assert maze.goal not in played.cells[:-1]
        game = slot.read(slot.write(played))
        assert (game.cells, game.turns) == (played.cells, played.turns)
        while game.moves:
            assert game.cost == pytest.approx(game.course.cost(game.cells))
            game.take_back()
        assert (+game.visits, game.cells) == ({maze.start: 1}, [maze.start])


@pytest.mark.parametrize(
    ("maze", "settings", "key", "here", "moves"),
    [
        (GRID, {}, "6b90cc70", (0, 2), 6),
        (GRID, {"walls": "thin"}, "6b90cc70", (0, 1), 3),
        (as_blocks(ROOMS, has_outer_wall=True), {"walls": "thin"}, "ce17a7ee", (0, 1), 3),
    ],
)
def test_a_game_that_release_1_1_stored_resumes_whole(maze, settings, key, here, moves):
    slot, text = Table(maze, **settings).player.slot, "1 75 2 22.22.11"
    game = slot.read(text)
    assert slot.key == f"mazepy.play.{key}"
    assert (game.here, game.moves, game.seconds, game.hints) == (here, moves, 75, 2)
    assert slot.write(game) == text
    through_a_wall, past_the_goal = "1 0 0 33", "1 0 0 22331133222200"
    for text in ("", "2 0 0 22", "1 0 0 9", "1 -1 0 22", through_a_wall, past_the_goal):
        assert slot.read(text) is None


def test_a_game_on_blocks_goes_on_in_rooms_even_from_inside_a_door():
    assert GameSlot(Course(ROOMS), GRID).read("1 0 0 2.1.2.2.3").cells == [(0, 0), (0, 1)]


def test_a_game_on_hexagons_is_stored_by_sides():
    slot = Table(made("hex", 3, 3, seed=1)).player.slot
    assert slot.key == "mazepy.play.95e1aa91"
    assert slot.read("1 0 0 22").cells == [(0, 0), (1, 0), (2, 1)]
    assert slot.read("1 0 0 7") is None


def test_the_time_runs_from_the_first_move_to_the_goal_but_not_out_of_sight():
    game = Game(Course(ROOMS))
    for now in (0, 1, 2):
        game.tick(now)
    game.go([(0, 1)])
    for now in (3, 4, 5, 600, 601):
        game.tick(now)
    game.go(game.course.glide(game.here, (1, 1)))
    game.tick(602)
    assert game.seconds == 3
    assert [wording.clock_face(each) for each in (9.9, 754, 3723)] == ["0:09", "12:34", "1:02:03"]


def test_an_untouched_page_plays_another_maze_than_it_solved_and_a_move_keeps_that():
    page = controller_for(opening := made("square", 9, 12, "prim", seed=1))
    page.start_afresh()
    page.pick_tab("play")
    page.update(0)
    maze = page.session.maze
    assert maze.tiling == opening.tiling
    assert maze.doors != opening.doors
    player_of(page.session).go(maze.neighbors(maze.start)[:1])
    page.pick_tab("solve")
    page.update(0)
    assert page.session.maze == maze


def test_following_hints_from_anywhere_is_a_cheapest_way_on():
    rng = random.Random(2)
    for maze in some_mazes(rng, 12):
        table = Table(maze)
        table.player.take_up(game := wandering(rng, maze, 4))
        best, spent = solve(maze, start=game.here).cost if solve(maze).path else None, game.cost
        while table.player.can_hint:
            table.hint()
            for dots in table.frame.pictures[0].layers[1:-1]:
                table.player.go(dots.cells[1:2])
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
    assert [type(each) for each in table.frame.pictures[0].layers] == [RouteLine, PlayerDot]
    table.settle()
    assert table.frame.detail == "No route is shorter. Your time is 0:00, without a hint."


def seen_slowly(maze, cells):
    """On squares: so far along each row and column, and on blocks the walls round that."""
    seen, around = set(), [(0, 0), *DIRECTIONS] if isinstance(maze, Maze) else [(0, 0)]
    for cell, (down, across) in product(cells, DIRECTIONS):
        for _ in range(SIGHT + 1):
            seen |= {(cell[0] + row, cell[1] + col) for row, col in around}
            if (onward := (cell[0] + down, cell[1] + across)) not in maze.neighbors(cell):
                break
            cell = onward
    return seen & set(product(range(maze.rows), range(maze.cols)))


def test_sight_grows_and_shrinks_with_the_route():
    rng = random.Random(3)
    for maze in some_mazes(rng, 12):
        if isinstance(maze, Maze) or maze.tiling.name == "square":
            game = wandering(rng, maze)
            sight = Sight(game.course)
            for length in rng.choices(range(1, len(game.cells) + 1), k=4):
                assert set(sight.along(game.cells, length)) == seen_slowly(
                    maze, game.cells[:length]
                )


def test_the_fog_has_a_hole_for_each_cell_seen_and_lies_over_walls_and_costs():
    rng = random.Random(4)
    for maze in some_mazes(rng, 8):
        table = Table(maze, fog="1")
        table.press(*rng.choices(COMPASS, k=3))
        if table.player.has_arrived:
            continue
        shapes, seen = table.page.scenes[0].shapes(), layer(table.frame.pictures[0], Fog).seen
        [fog] = [each for each in shapes if isinstance(each, Path) and each.colour == "fog"]
        walls, *above = shapes[shapes.index(fog) + 1 :]
        assert all(isinstance(each, Badge) or each.data.endswith("h.001") for each in above)
        assert fog.data.count("z") == 1 + len(seen)
        assert walls.data.count("M") == (0 if isinstance(maze, Maze) else len(seen))
        assert (
            set(maze.neighbors(table.player.game.here))
            <= set(seen)
            < set(table.player.course.tiling)
        )


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_shaky_finger_traces_the_route_without_a_false_move(tiling):
    rng = random.Random(5)
    for seed in range(4):
        maze = made(tiling, 6, 9, seed=seed)
        table, path = Table(maze, PHONE), solve(maze).path
        centres = map(maze.tiling.centre, path)
        table.touch(*([at + rng.uniform(-0.18, 0.18) for at in centre] for centre in centres))
        assert table.player.game.cells == list(path)


def test_a_finger_that_slips_over_a_wall_does_not_take_the_dot_round_it():
    table = Table(ROOMS)
    table.touch((0.5, 0.5), (0.5, 1), (0.5, 1.5), (0.5, 2.5), (2.5, 2.5))
    assert not table.player.has_arrived
    table = Table(ROOMS)
    table.touch((0.5, 0.5), (0.5, 1), (0.5, 1.5), (0.5, 2))
    assert table.player.game.here == (0, 0)


def test_a_swipe_means_the_nearest_open_way_once_and_a_tap_walks_back():
    table = Table(ROOMS)
    table.touch((1, 2), (1.17, 2.2), (1.35, 2.4), (1.52, 2.6))  # more down than right
    assert table.player.game.here == (0, 1)
    table.touch((1, 2), (1.5, 2))
    assert table.player.game.here == (0, 2)
    table.touch((1, 2), (1, 1.5))
    assert table.player.caption == "There is no way up."
    table.touch((0.45, 0.6))
    assert (table.player.game.here, table.player.game.moves) == ((0, 0), 4)


def test_a_long_swipe_crosses_open_ground():
    table = Table(drawn("S..... ...... .....G", diagonal=True))
    table.touch((0.5, 2.5), (1.5, 2.5), (2.5, 2.5), (3.5, 2.5))
    table.touch((0.5, 0.5), (1.5, 1.5))
    assert table.player.game.here == (1, 4)


def test_the_ways_on_are_told_from_where_the_player_stands():
    table = Table(ROOMS)
    table.press(RIGHT, RIGHT, LEFT)
    assert table.session.announcement == (
        "Move 3. You can go to the right (the way back), down, to the left (been there). "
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
    for here in ((0, 2), (0, 1)):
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
    table.press(*COMPASS)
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
    assert (list(yours.cells), best.cells) == (table.player.game.cells, tuple(solve(ROOMS).path))
    picture = pickle.loads(pickle.dumps(answer.frame(FrameRequest(2)))).pictures[0]
    assert layer(picture, PlayerDot).point == (2.5, 0.5)
    assert any(layer(picture, Search).marks)
    theirs, last = (
        solve(ROOMS, "bfs" if opponent == "jump-point" else opponent).explored,
        answer.frame(FrameRequest(10**6)),
    )
    assert last.length == max(theirs, 8)
    assert last.caption.startswith("You win") == (theirs > 8)
    assert last.caption.startswith("A tie") == (theirs == 8)


def test_a_large_maze_opens_whole_and_is_played_close_up_with_the_dot_in_sight():
    maze = generate(101, 101, seed=1, tiling="square")
    table, path = Table(maze, PHONE, fog="1"), solve(maze).path
    assert table.session.viewport.zoom == 1
    table.player.go(path[1:2])
    table.settle()
    assert 28 <= table.session.panes[0].cell / PHONE.ratio <= 30
    assert table.player.caption.startswith("The goal lies ")
    table.session.fit()  # a look at the map, which the next move ends
    table.player.go(path[2:201])
    while table.step():
        pane = table.session.panes[0]
        assert pane.holds(*pane.on_screen(layer(table.frame.pictures[0], PlayerDot).point))
    assert Table(generate(601, 601, "binary-tree"), PHONE).session.viewport.zoom > 1
