"""The thin layer over the DOM, the canvas and Web Workers."""
