"""Union-find."""

from array import array


class Regions:
    """Which rooms are joined so far (union-find). A room that is its own parent is a leader."""

    def __init__(self, size: int) -> None:
        self._parents = array("i", range(size))

    def leader(self, room: int) -> int:
        parents = self._parents
        while (parent := parents[room]) != room:
            parents[room] = parents[parent]  # shorten the way for next time
            room = parents[room]
        return room

    def join(self, one: int, other: int) -> bool:
        """Merge the regions of two rooms; tell whether they were apart."""
        one, other = self.leader(one), self.leader(other)
        self._parents[max(one, other)] = min(one, other)
        return one != other

    def among(self, rooms: range) -> list[list[int]]:
        groups: dict[int, list[int]] = {}
        for room in rooms:
            groups.setdefault(self.leader(room), []).append(room)
        return list(groups.values())
