"""Worksheets and booklets, as PDF or as HTML for a browser to print."""
