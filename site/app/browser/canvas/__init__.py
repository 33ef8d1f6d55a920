"""The board: its size, its painting, and the pointer and keys on it."""
