// Package pagerank ranks the nodes of a graph, and proves how close it came.
//
// The ranks are the vector x that sums to 1 and solves
//
//	x = d (credit along links + dangling rank spread over u) + (1-d) v
//
// A node shares its rank among its out-links, in proportion to their weights.
// One with no out-links, or only weights of 0, is dangling. So is the share of
// a node's rank that falls to its lost weight (see [graph.Batch.AddLostWeight]).
// The damping d is 0.85, v is uniform or follows the [Seeds], and u is v unless
// [UniformDangling] is given.
//
// The [Tolerance] bounds the L1 distance from the ranks returned to that exact
// vector: the sum of all nodes' errors, with rounding allowed for.
// docs/pagerank.md has the proof.
//
// [Ranks] can also explain a node's rank, follow a change of the graph, and suggest
// links; and [Compare] says how two results differ. docs/explain.md has the methods.
//
// The same graph and options give the same bytes on any number of threads.
package pagerank
