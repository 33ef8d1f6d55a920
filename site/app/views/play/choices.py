"""The Play view's settings."""

from app.state.settings import flag, one_of
from mazepy.search import SOLVERS

# A solver with a budget may take millions of steps, which is no race.
OPPONENTS = tuple(name for name, solver in SOLVERS.items() if not solver.budget)

FOG = flag("fog")
OPPONENT = one_of("opponent", OPPONENTS, "bfs")
