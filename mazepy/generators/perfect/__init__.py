"""Ways to carve a perfect maze: one with a single route between any two cells.

Each takes a grid of solid wall, and sees only its rooms and the ways between them, so it serves
every tiling. Opening the rooms, and just enough doors to join them all, makes a spanning tree.
Rooms that are `OUTSIDE` are left alone, so a maze can fill any shape.
"""
