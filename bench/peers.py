"""The Python side of the peers suite. peers.go runs it.

    peers.py PEER EDGES RANKS DAMPING TOLERANCE

EDGES has ids from 0, with no gaps and no repeats. RANKS gets a float64 for each node.
The seconds that it prints leave out the imports, which each peer makes for itself.
"""

import json
import os
import sys
import time
from array import array
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

MOST_ROUNDS = 1000


class Problem(NamedTuple):
    path: str
    damping: float
    tolerance: float

    @property
    def last_change(self) -> float:
        """A round of the power method that moves less, in L1, meets the tolerance."""
        return self.tolerance * (1 - self.damping) / self.damping


class Peer(NamedTuple):
    """The graph's type is the peer's own. The ranks are in node order."""

    load: Callable[[], Any]
    solve: Callable[[Any], Any]


def igraph(problem: Problem) -> Peer:
    import igraph as ig

    # PRPACK's tolerance is fixed.
    return Peer(
        lambda: ig.Graph.Read_Edgelist(problem.path, directed=True),
        lambda graph: graph.pagerank(damping=problem.damping),
    )


def networkit(problem: Problem) -> Peer:
    import networkit as nk
    import numpy as np

    # Its own readers check each edge for being a repeat.
    def load() -> Any:
        edges = np.loadtxt(problem.path, dtype=np.int32)
        ends = edges[:, 0].astype(np.uint64), edges[:, 1].astype(np.uint64)
        return nk.GraphFromCoo(ends, n=int(edges.max()) + 1, directed=True)

    def solve(graph: Any) -> Any:
        ranking = nk.centrality.PageRank(
            graph,
            damp=problem.damping,
            tol=problem.last_change,
            distributeSinks=nk.centrality.SinkHandling.DistributeSinks,
        )
        ranking.norm = nk.centrality.Norm.L1_NORM
        return ranking.run().scores()

    return Peer(load, solve)


def scipy(problem: Problem) -> Peer:
    import numpy as np
    from scipy.sparse import csr_array

    def load() -> Any:
        edges = np.loadtxt(problem.path, dtype=np.int32)
        nodes = int(edges.max()) + 1
        return csr_array(
            (np.ones(len(edges)), (edges[:, 1], edges[:, 0])), (nodes, nodes)
        )

    # It has no PageRank, so this is the power method on its sparse matrix.
    def solve(in_links: Any) -> Any:
        nodes = in_links.shape[0]
        shares = problem.damping / np.maximum(in_links.sum(axis=0), 1)
        ranks = np.full(nodes, 1 / nodes)
        for _ in range(MOST_ROUNDS):
            last, ranks = ranks, in_links @ (ranks * shares)
            ranks += (1 - ranks.sum()) / nodes  # the jumps and the dangling rank
            last -= ranks
            if np.abs(last, out=last).sum() <= problem.last_change:
                return ranks
        raise ArithmeticError("the rounds ran out")

    return Peer(load, solve)


def networkx(problem: Problem) -> Peer:
    import networkx as nx

    import_module("scipy.sparse")  # or pagerank would, on the clock

    def load() -> Any:
        return nx.read_edgelist(
            problem.path, create_using=nx.DiGraph, nodetype=int, data=False
        )

    def solve(graph: Any) -> Any:
        nodes = len(graph)  # it multiplies tol by this
        ranks = nx.pagerank(
            graph,
            problem.damping,
            max_iter=MOST_ROUNDS,
            tol=problem.last_change / nodes,
            weight=None,
        )
        return [ranks[node] for node in range(nodes)]

    return Peer(load, solve)


def main(name: str, edges: str, out: str, damping: str, tolerance: str) -> None:
    peers = {peer.__name__: peer for peer in (igraph, networkit, scipy, networkx)}
    peer = peers[name](Problem(edges, float(damping), float(tolerance)))
    start = time.perf_counter()
    graph = peer.load()
    loaded = time.perf_counter()
    ranks = peer.solve(graph)
    report = {
        "load_seconds": loaded - start,
        "solve_seconds": time.perf_counter() - loaded,
        "version": sys.modules[name].__version__,
    }
    with open(out, "wb") as file:
        file.write(array("d", ranks) if isinstance(ranks, list) else ranks)
    print(json.dumps(report), flush=True)
    os._exit(0)  # freeing the graph object by object is no part of the job


if __name__ == "__main__":
    main(*sys.argv[1:])
