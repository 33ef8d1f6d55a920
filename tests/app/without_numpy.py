"""Do all that the page's own thread may, at the largest size, where NumPy cannot be imported."""

import sys
from dataclasses import replace

sys.modules["numpy"] = None
sys.path.insert(0, "site")

from app.editor.edits import blank  # noqa: E402
from app.state.settings import VIEWS  # noqa: E402
from app.workers.exports import with_answer  # noqa: E402
from app.workers.frames import MOST_QUICK_WORK, is_quick  # noqa: E402
from mazepy.formats import render  # noqa: E402
from mazepy.generators import GENERATORS, generate  # noqa: E402
from mazepy.search import SOLVERS  # noqa: E402
from tests.app.stand_ins import controller_for  # noqa: E402

SIDE = int(MOST_QUICK_WORK**0.5)


def mazes():
    wide_open = blank(SIDE, SIDE)
    walled_off = replace(wide_open, cells=wide_open.cells[: -2 * SIDE] + bytes(SIDE) + b"\1" * SIDE)
    costly = replace(wide_open, cells=bytes(1 + at * at % 7 for at in range(SIDE * SIDE)))
    return wide_open, walled_off, costly, replace(walled_off, diagonal=True)


def main():
    odd = (SIDE - 1) | 1
    done = len([generate(odd, odd, name, seed=1, braid=0.5) for name in GENERATORS])
    quick = [{"solver": name, "heat": "1"} for name, each in SOLVERS.items() if not each.budget]
    for maze in mazes():
        for settings in (*quick, *({"view": view} for view in VIEWS)):
            page = controller_for(maze, **settings)
            for step in (7, 10**6):
                page.session.seek(step)
                page.update(0)
                done += len([scene.shapes() for scene in page.scenes])
            assert not page.frames.problem
        for view in ("solve", "meet"):
            question = controller_for(maze, view=view).session.question
            assert is_quick(question)
            names = "text", "csv", "json", "map", "svg"  # a PNG or a PDF is a worker's job
            done += len([with_answer(question, name, "blocks") for name in names])
    render(blank(300, 300), "svg")  # the browser's Print cannot wait for a worker
    print(done)


if __name__ == "__main__":
    main()
