"""The controls for bringing a maze in, and the decoding that needs the browser."""
