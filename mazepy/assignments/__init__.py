"""Assignments: what a teacher sets, the file and the link that hold it, and the marks it gives."""
