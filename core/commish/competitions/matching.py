"""The cheapest way to pair teams off."""

from collections.abc import Mapping


def cheapest_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many pairs as there can be, from those that have a cost, and of those the cheapest set."""
    import networkx  # which is slow to import

    graph = networkx.Graph()
    top = max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((*pair, top - cost) for pair, cost in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in matched)
