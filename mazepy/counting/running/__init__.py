"""Cuts a count into chunks, runs them anywhere, adds them up, and keeps the checkpoint."""
