"""Answering questions about a maze, as words and pictures at any step of a playback."""
