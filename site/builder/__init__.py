"""The steps of `build.py`. None of this is shipped."""
