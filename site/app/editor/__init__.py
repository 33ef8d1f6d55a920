"""Drawing a maze: strokes, and edits to the whole of it."""
