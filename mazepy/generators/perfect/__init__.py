"""Ways to carve a perfect maze: one with a single route between any two cells.

Each takes a grid of solid wall. Its *rooms* are the cells in an even row and an even column, and
the cell between two rooms is a *door*. Opening the rooms, and just enough doors to join them all,
makes a spanning tree. Rooms that are `OUTSIDE` are left alone, so a maze can fill any shape.
"""
