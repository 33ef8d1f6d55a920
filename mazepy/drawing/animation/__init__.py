"""A search, a race or a walk as a moving picture, or one step of it as a still one.

It needs NumPy and the standard library only, so the page's workers can run it.
"""
