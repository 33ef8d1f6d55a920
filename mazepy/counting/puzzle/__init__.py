"""The meeting puzzle as the two methods see it: bit planes to sweep, and tiles to lay."""
