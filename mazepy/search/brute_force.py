"""Where the page finds the default budget."""

from mazepy.search.algorithms.brute_force import DEFAULT_BUDGET

__all__ = ["DEFAULT_BUDGET"]
