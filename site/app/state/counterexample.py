"""Putting a failing maze on the board for a while. It is never stored, and never in a link."""

from contextlib import suppress
from zlib import crc32

from app.state.address import decoded
from app.state.history import History, looked_at
from app.state.session import SIZE_FIELDS, Session
from app.state.settings import Setting
from mazepy.errors import MazeError
from mazepy.rooms import AnyMaze

# In release 1.1 the address held the failing maze, and the user's own waited in this setting.
_OWN: Setting[str] = Setting("own", "", str)


def displaced(session: Session) -> bool:
    """Tell whether a counterexample is on the board, in place of the user's maze."""
    return session.drawing.is_counterexample


def show(session: Session, maze: AnyMaze) -> None:
    session.open_counterexample(maze)
    own = session.own_drawing.maze
    sizes = str(own.rows), str(own.cols)
    session.fields.update(zip(SIZE_FIELDS, sizes, strict=True))  # for Generate


def restore(session: Session) -> None:
    if displaced(session):
        session.abandon()
        session.undo()


def take_from_link(session: Session) -> None:
    """Show an address of release 1.1 as it was: the failing maze, with the way back."""
    if not (text := session.settings[_OWN]):
        return
    session.choose(_OWN, "")
    failing, (checksum, _, own) = session.maze, (*text.split(".", 2), "", "")[:3]
    ends = repr((failing.cols, failing.start, failing.goal)).encode()
    if checksum == f"{crc32(ends, crc32(failing.cells)):08x}":
        with suppress(MazeError):
            session.history = History(looked_at(decoded(own)))
            show(session, failing)
