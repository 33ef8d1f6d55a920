"""Web Workers: the page's end, the worker's end, and what passes between them."""
