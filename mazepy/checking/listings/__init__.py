"""Short programs to start from. They are text files, since the page ships no `.py` as source."""

from pkgutil import get_data

from mazepy.messages import msg

# A solver's listing has the name of the fast solver that it agrees with.
TITLES = {
    "bfs": msg("Breadth-first"),
    "dfs": msg("Depth-first"),
    "dijkstra": msg("Dijkstra"),
    "astar": msg("A*"),
    "greedy": msg("Greedy best-first"),
    "brute-force": msg("Brute force"),
    "wall-follower": msg("Wall follower"),
    "exercise": msg("Empty exercise"),
    "meets": msg("Do the walkers meet?"),
    "walker": msg("A walker with no map"),
    "flood-fill": msg("Micromouse: flood fill"),
    "left-wall": msg("Micromouse: left wall"),
}


def listing(name: str) -> str:
    """Return the source of the listing that has this name in `TITLES`."""
    return (get_data(__name__, f"{name}.txt") or b"").decode().replace("\r\n", "\n")
