"""Reading a maze from a file whose format and symbols have to be worked out."""

from mazepy.formats import load, loads, read, read_pixels

__all__ = ["load", "loads", "read", "read_pixels"]
