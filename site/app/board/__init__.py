"""What the board shows, as values: frames, their layers, and the shapes that those become."""
