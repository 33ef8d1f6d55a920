"""Drawing a maze: tools, strokes, and which part of the maze is in view."""
