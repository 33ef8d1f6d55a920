"""What the page opens on."""

from app.editor.edits import blank
from app.state.address import Address, resolve
from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import as_new
from app.state.work import Store, Work, Works
from mazepy.errors import MazeError, message_of
from mazepy.formats.link import LONGEST_PRACTICAL
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import AnyMaze


def first_session(address: Address, opening_maze: AnyMaze, store: Store) -> Session:
    """Open the address's maze, or else the page's own. A bad link opens no maze, and says why."""
    if not address.fragment:
        return Session(*as_new(opening_maze, Settings()), is_untouched=True)
    try:
        if address.lacks_its_maze and (work := _latest_large(store)):
            return _stand_in(work)
        return Session(*resolve(address))
    except MazeError as error:
        session = Session(blank(11, 15), Settings())
        session.warn(paragraph(sentence(message_of(error)), msg("The board is empty.")))
        return session


def _latest_large(store: Store) -> Work | None:
    works = Works(store).all().values()
    return next((work for work in works if len(work.maze) > LONGEST_PRACTICAL), None)


def _stand_in(work: Work) -> Session:
    session = Session(work.decoded_maze(), work.settings)
    session.tell(
        msg(
            "This address is of a maze too large for a link. Here is the last such maze in "
            "My work; for someone else’s, ask for it as a file."
        )
    )
    return session
