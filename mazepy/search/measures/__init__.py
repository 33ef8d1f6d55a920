"""Facts about a whole maze, not just one route through it."""
