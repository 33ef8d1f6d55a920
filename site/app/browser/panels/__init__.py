"""The controls around the board. Each binds its events once, and renders from the session."""
