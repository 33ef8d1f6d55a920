"""Pictures of mazes, routes and walks, with the standard library alone."""
