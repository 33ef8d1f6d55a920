"""Counts the ways to fill in a grid under any local rule. It knows nothing of mazes."""
