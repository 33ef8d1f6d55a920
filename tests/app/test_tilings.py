"""The page cannot draw a maze with a tiling, and must say so."""

import pytest

from app.first_session import first_session
from app.importing import Corrections, look_at_file
from app.state.address import Address
from mazepy import MazeError, dumps, generate, link
from tests.app.stand_ins import Store

MAZE = generate(4, 5, seed=1, tiling="hex")


def test_its_link_opens_an_empty_board_and_says_why():
    session = first_session(Address(link(MAZE)[1:]), generate(3, 3), Store())
    assert 0 not in session.maze.cells
    assert "has the hex tiling" in session.notice.text


@pytest.mark.parametrize("text", [dumps(MAZE, "json"), link(MAZE)], ids=["file", "pasted link"])
def test_its_file_is_refused(text):
    with pytest.raises(MazeError, match="has the hex tiling"):
        look_at_file(text.encode(), Corrections())
