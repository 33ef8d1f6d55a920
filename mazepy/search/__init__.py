"""Solvers, and what else a search can tell about a maze."""

from mazepy.search.measures import count_routes, distances
from mazepy.search.route import Route
from mazepy.search.solvers import SOLVERS, Solver, solve

__all__ = ["SOLVERS", "Route", "Solver", "count_routes", "distances", "solve"]
