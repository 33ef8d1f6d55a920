"""Solvers, and what else a search can tell about a maze."""

from mazepy.search.algorithms.brute_force import DEFAULT_BUDGET
from mazepy.search.measures import count_routes, distances, flat_distances
from mazepy.search.route import Route, route_indices
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.solving import route_from, solve

__all__ = [
    "DEFAULT_BUDGET",
    "SOLVERS",
    "Route",
    "Solver",
    "count_routes",
    "distances",
    "flat_distances",
    "route_from",
    "route_indices",
    "solve",
]
