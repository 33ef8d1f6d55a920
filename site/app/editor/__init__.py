"""Drawing a maze: tools, strokes, undo, and which part of the maze is in view."""
