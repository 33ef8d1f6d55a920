"""What the page prints: the maze on the board with its view's task, or a set of new mazes."""

from collections.abc import Callable

from app.state.session import Session
from app.state.settings import VIEW
from app.views.meet import rule_in
from app.views.play import FOG
from mazepy.drawing.shapes import Figure
from mazepy.generators import GENERATORS
from mazepy.messages import msg
from mazepy.printing.booklet import SetRequest, Sheets, booklet_sheets, fair_set, size_in_words
from mazepy.printing.sheets import Exercise, key, play_link, worksheet
from mazepy.rooms import RoomMaze

MOST_LINKED_CELLS = 300**2  # past this, no link is short enough for a QR code


def task_of(session: Session, base: str) -> Exercise:
    maze, recipe, origin = session.maze, session.drawing.recipe, ""
    if recipe and not recipe.braid and not recipe.mask:
        size: str = msg("{rows}×{cols}", rows=maze.rows, cols=maze.cols)
        if isinstance(maze, RoomMaze):
            size = size_in_words(maze.rows, maze.cols, maze.tiling.name)
        generator = GENERATORS[recipe.generator].title
        origin = msg(
            "{size} · {generator} · seed {seed}", size=size, generator=generator, seed=recipe.seed
        )
    fog, is_linked = session.settings[FOG], len(maze.cells) <= MOST_LINKED_CELLS
    link = play_link(maze, base, "blocks", fog=fog) if is_linked else ""
    return Exercise(
        maze,
        "blocks",
        rule=rule_in(session.settings) if session.settings[VIEW] == "meet" else None,
        link=link,
        origin=origin,
    )


def sheet_and_key(task: Exercise, has_key: bool) -> Sheets:
    return [worksheet(task)], [key(task)] if has_key else []


def booklet(request: SetRequest, base: str, progress: Callable[[float], None]) -> Sheets:
    return booklet_sheets(request, fair_set(request, progress), base)


def as_pdf(pages: list[Figure]) -> bytes:
    """This is a worker's job, since a worker fetches the library that it needs."""
    from mazepy.drawing.pdf import paint_pdf

    return paint_pdf(pages, msg("Mazes"))
