"""Mazes of rooms: a `RoomMaze` over any tiling, and the rooms that a grid of blocks may have."""

from mazepy.rooms.blocks import (
    Rooms,
    as_blocks,
    as_grid,
    as_rooms,
    cells_in_plan,
    moves,
    plan,
    rooms_in_use,
    rooms_of,
    size_in_cells,
)
from mazepy.rooms.maze import AnyMaze, RoomMaze, check_any_maze, check_blocks
from mazepy.rooms.tiling import Point, Room, Side, Tiling
from mazepy.rooms.tilings import TILINGS, tiling_of

__all__ = [
    "TILINGS",
    "AnyMaze",
    "Point",
    "Room",
    "RoomMaze",
    "Rooms",
    "Side",
    "Tiling",
    "as_blocks",
    "as_grid",
    "as_rooms",
    "cells_in_plan",
    "check_any_maze",
    "check_blocks",
    "moves",
    "plan",
    "rooms_in_use",
    "rooms_of",
    "size_in_cells",
    "tiling_of",
]
