"""What is said about a guess: an answer, an answer with warnings, or no answer.

A reading that leaves part of its source over is no answer. A second meaning is named only if it
gives a plausible maze. Every option that is offered has first been tried on the file.
"""

from dataclasses import replace
from math import inf

from mazepy.errors import MazeError, message_of
from mazepy.formats import Reading
from mazepy.guessing.candidate import Doubt
from mazepy.guessing.content import Source, candidates_in
from mazepy.guessing.decision import Guess, decide
from mazepy.guessing.evidence import MOST_SEARCHED, NEARLY_CLOSED, border_of, route_cost
from mazepy.guessing.request import Request
from mazepy.maze import WALL, Maze
from mazepy.messages import Message, msg


def guess(source: Source, request: Request) -> Guess:
    """Return the best reading, even one that is no answer, with the doubts worth naming."""
    best = decide(candidates_in(source, request), request)
    maze = best.reading.maze
    if not best.doubts or best.problems or len(maze.cells) > MOST_SEARCHED:
        return best
    if not _is_plausible(maze):  # then any other meaning may be the right one
        return best
    return best._replace(doubts=[d for d in best.doubts if _is_real(d, maze, source, request)])


def answer(source: Source, request: Request) -> Reading:
    """Return the reading with its warnings, or raise MazeError. A stated format insists."""
    try:
        best = guess(source, request)
    except MazeError as error:
        refusal = message_of(error)
        if not isinstance(refusal, Message) or not refusal.aside:
            raise
        options = refusal.aside.values.get("options")
        if options and not _gives_answer(options, source, request):
            raise MazeError(refusal.without_aside()) from None
        raise
    if best.problems and not request.format:
        raise MazeError(_refusal(best, source, request))
    warnings = list(best.problems)
    for doubt in best.doubts:
        works = doubt.options and _tried(doubt.options, source, request)
        warnings.append(doubt.text.with_aside(doubt.advice()) if works else doubt.text)
    return replace(best.reading, warnings=tuple(warnings))


def _tried(options: str, source: Source, request: Request) -> Guess | None:
    try:
        request = request.with_options(options)
        return decide(candidates_in(source, request), request)
    except MazeError:
        return None


def _is_plausible(maze: Maze) -> bool:
    """Tell a maze with a wall, and a route that is at least half as long as the maze."""
    if len(maze.cells) > MOST_SEARCHED or WALL not in maze.cells:
        return WALL in maze.cells
    return (max(maze.rows, maze.cols) - 1) / 2 <= route_cost(maze) < inf


def _is_real(doubt: Doubt, maze: Maze, source: Source, request: Request) -> bool:
    """Tell whether the other meaning gives another maze that the author could have meant."""
    if doubt.confirms:
        return True
    found = _tried(doubt.options, source, request)
    if not found or found.objection or (other := found.reading.maze) == maze:
        return False
    if (other.rows, other.cols) != (maze.rows, maze.cols) and doubt.about != "another":
        return True  # between two cuts a route proves nothing, since a margin gives any maze one
    # People do write mazes with no route. So walls that are customary, or fewer, need only ends.
    is_usual = doubt.is_inverse is False or other.cells.count(WALL) <= maze.cells.count(WALL)
    corner = other.rows - 1, other.cols - 1
    has_ends = other.start in (maze.start, (0, 0)) or other.goal in (maze.goal, corner)
    border = border_of(other)
    has_ends |= border.count(WALL) >= NEARLY_CLOSED * len(border)  # its openings are the ends
    return _is_plausible(other) or (doubt.is_inverse is not None and is_usual and has_ends)


def _gives_answer(options: str, source: Source, request: Request) -> bool:
    """Tell whether options turn a refusal into a plausible maze, with nothing in doubt."""
    try:
        found = guess(source, request.with_options(options))
    except MazeError:
        return False
    return not (found.problems or found.doubts) and _is_plausible(found.reading.maze)


def _refusal(best: Guess, source: Source, request: Request) -> Message:
    problem = best.problems[0]
    for options in best.candidate.remedies:
        if _gives_answer(options, source, request):
            return problem.with_aside(msg("to read it anyway, use {options}", options=options))
    return problem
