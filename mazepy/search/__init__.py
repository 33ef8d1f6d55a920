"""Solvers, and what else a search can tell about a maze."""

import sys

from mazepy.search import measures, route
from mazepy.search.many import solve_many
from mazepy.search.measures import (
    Measures,
    count_routes,
    distances,
    flat_distances,
    measure,
    route_to_nearest,
    to_networkx,
)
from mazepy.search.replay import search_order
from mazepy.search.route import (
    FROM_GOAL,
    ORIGIN,
    Route,
    route_cells,
    route_indices,
    route_marks,
    route_reason,
)
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.solving import route_from, solve
from mazepy.search.unweighted import flood, way_to

__all__ = [
    "FROM_GOAL",
    "ORIGIN",
    "SOLVERS",
    "Measures",
    "Route",
    "Solver",
    "count_routes",
    "distances",
    "flat_distances",
    "flood",
    "measure",
    "route_cells",
    "route_from",
    "route_indices",
    "route_marks",
    "route_reason",
    "route_to_nearest",
    "search_order",
    "solve",
    "solve_many",
    "to_networkx",
    "way_to",
]

# Results that were pickled with release 1.1 name these two modules.
sys.modules |= {f"{__name__}.long_path": route, f"{__name__}.measures.shape": measures}
