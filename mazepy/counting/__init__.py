"""In how many grids of one size do the walkers meet?

`count` does the whole job. Its steps also stand alone, for a caller with workers of its own:
`plan` cuts the work into chunks, `run_chunk` does one, and a `Tally` adds them up.
Only running a chunk, or drawing examples, imports NumPy.
"""

from mazepy.counting.census import Census, Part
from mazepy.counting.running.plans import METHODS, Plan, plan
from mazepy.counting.running.runner import count, run_chunk
from mazepy.counting.running.tally import Tally
from mazepy.counting.samples import examples

__all__ = ["METHODS", "Census", "Part", "Plan", "Tally", "count", "examples", "plan", "run_chunk"]
