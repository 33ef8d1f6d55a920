"""Bringing a maze in: reading it, and the corrections that the preview offers."""
