"""Work that is too slow for the page's own thread."""
