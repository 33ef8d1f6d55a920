"""In how many grids of one size do the walkers meet?

`count` does the whole job. Its steps also stand alone, for a caller with workers of its own:
`plan` cuts the work into chunks, `run_chunk` does one, and a `Tally` adds them up.
Only running a chunk, or searching one for an example, imports NumPy.
"""

from mazepy.counting.census import Census, Part
from mazepy.counting.running.chunks import find_meeting, run_chunk
from mazepy.counting.running.plans import METHODS, Plan, plan
from mazepy.counting.running.runner import count
from mazepy.counting.running.tally import Tally

Ledger = Tally  # the name that the page still imports

__all__ = [
    "METHODS",
    "Census",
    "Ledger",
    "Part",
    "Plan",
    "Tally",
    "count",
    "find_meeting",
    "plan",
    "run_chunk",
]
