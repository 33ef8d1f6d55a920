"""Readers of pictures. Our own give a table; the others give pixels."""
