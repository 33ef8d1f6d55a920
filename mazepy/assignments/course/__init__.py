"""A short course: four assignments to set as they are, or to start from."""

from pkgutil import get_data

from mazepy.messages import msg

TITLES = {
    "1-breadth-first": msg("Breadth-first search"),
    "2-dijkstra": msg("Dijkstra’s algorithm"),
    "3-astar": msg("A* search"),
    "4-meeting": msg("Do the walkers meet?"),
}


def source(name: str) -> str:
    """Return the TOML of the assignment that has this name in `TITLES`."""
    return (get_data(__name__, f"{name}.toml") or b"").decode().replace("\r\n", "\n")
