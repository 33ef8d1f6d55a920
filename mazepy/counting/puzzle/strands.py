"""How the pieces of trail that cross the frontier are joined behind it.

A's trail and then B's, backwards, make one line from the start to the goal that never crosses
itself. The frontier cuts it into *strands*. Their ends are numbered from the left, and `mates`
gives the other end of each, or START for the strand that comes from the start.
"""

Mates = tuple[int, ...]

START = -1


def packed(mates: Mates, legs: tuple[int, ...]) -> int:
    """Write the ends as one number: after a 1, an octal digit for each.

    A digit holds the end's leg, and whether its mate is to the right. Strands never cross, so
    that tells the mates, as it does for brackets.
    """
    number = 1
    for end, (mate, leg) in enumerate(zip(mates, legs, strict=True)):
        number = 8 * number + 2 * leg + (mate > end)
    return number


def unpacked(number: int) -> tuple[Mates, tuple[int, ...]]:
    digits = [int(digit) for digit in f"{number:o}"[1:]]
    mates, waiting = [START] * len(digits), []
    for end, digit in enumerate(digits):
        if digit % 2:
            waiting.append(end)
        elif waiting:
            mates[end] = waiting.pop()
            mates[mates[end]] = end
    return tuple(mates), tuple(digit // 2 for digit in digits)


def rejoin(mates: Mates, at: int, old: int, links: tuple[int, ...]) -> Mates | None:
    """Lay a tile against the `old` ends from number `at` on. Return None if it closes a ring.

    The tile's lanes are numbered old ones first, and `links` gives the lane that each is joined to.
    """
    new = len(links) - old
    reached = set()

    def beyond_end(end: int) -> int:
        """Follow a strand from an end to where it now comes out."""
        other = mates[end]
        if at <= other < at + old:
            reached.add(other - at)
            return beyond_lane(other - at)
        return other if other < at else other + new - old

    def beyond_lane(lane: int) -> int:
        other = links[lane]
        if other < old:
            reached.add(other)
            return beyond_end(at + other)
        return at + other - old

    rejoined = (
        *map(beyond_end, range(at)),
        *map(beyond_lane, range(old, old + new)),
        *map(beyond_end, range(at + old, len(mates))),
    )
    return rejoined if len(reached) == old else None


def can_finish(mates: Mates, legs: tuple[int, ...], may_change: bool) -> bool:
    """Tell whether the strands can be joined up ahead of the frontier, given room enough.

    The line must take in every strand, never cross itself, and run through its legs in order.
    `legs` gives the leg at each end. Unless `may_change`, only ends of one leg can be joined.
    """
    # The line crosses the frontier out and in by turns, so it comes back in at the odd ends.
    entries = [end for end in range(1, len(mates), 2) if legs[end] <= legs[mates[end]]]

    def finishes(end: int, strands_left: int, regions: tuple[int, ...]) -> bool:
        """Go on from `end`. A region is a bit mask of the loose ends that no join separates."""
        region = next(region for region in regions if region >> end & 1)
        for entry in entries:
            in_order = legs[end] <= legs[entry] if may_change else legs[end] == legs[entry]
            if in_order and region >> entry & 1:
                between = region & (2 ** max(end, entry) - 2 ** (min(end, entry) + 1))
                outside = region ^ between ^ 1 << end ^ 1 << entry
                others = (other for other in regions if other != region)
                if finishes(mates[entry], strands_left - 1, (between, outside, *others)):
                    return True
        return not strands_left

    return finishes(mates.index(START), len(mates) // 2, (2 ** len(mates) - 1,))
