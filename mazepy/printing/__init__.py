"""Worksheets and booklets, as HTML for a browser to print."""
