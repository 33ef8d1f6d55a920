"""Solvers, and what else a search can tell about a maze."""

from mazepy.search.many import solve_many
from mazepy.search.measures.costs import count_routes, distances, flat_distances, route_to_nearest
from mazepy.search.measures.graph import to_networkx
from mazepy.search.measures.shape import Measures, measure
from mazepy.search.replay import search_order
from mazepy.search.route import Route, route_cells, route_indices, route_reason
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.solving import solve
from mazepy.search.solving.own import route_from

__all__ = [
    "SOLVERS",
    "Measures",
    "Route",
    "Solver",
    "count_routes",
    "distances",
    "flat_distances",
    "measure",
    "route_cells",
    "route_from",
    "route_indices",
    "route_reason",
    "route_to_nearest",
    "search_order",
    "solve",
    "solve_many",
    "to_networkx",
]
