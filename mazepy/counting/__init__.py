"""In how many grids of one size do the walkers meet?

`count` does the whole job. Its steps also stand alone, for a caller with workers of its own:
`plan` cuts the work into chunks, `run_chunk` does one, and a `Ledger` adds them up.
Only running a chunk, or searching one for an example, imports NumPy.
"""

from mazepy.counting.census import Census, Part
from mazepy.counting.chunks import find_meeting, run_chunk
from mazepy.counting.ledger import Ledger
from mazepy.counting.plans import METHODS, Plan, plan
from mazepy.counting.runner import count

__all__ = [
    "METHODS",
    "Census",
    "Ledger",
    "Part",
    "Plan",
    "count",
    "find_meeting",
    "plan",
    "run_chunk",
]
