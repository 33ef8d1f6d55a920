"""One module for each command: `add_options`, and a function of the command's name that runs it.

The answer goes to standard output, and all else to standard error.
"""
