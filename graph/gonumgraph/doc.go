// Package gonumgraph converts between Rondo's graphs and gonum's. Both
// directions make a copy.
//
// A gonum id becomes a name in decimal, and such names come back as the same
// ids. If any name is not an int64 in its plain spelling (007 is not), the ids
// are the node numbers instead. Either way, each node made here is a [Node],
// which has its name.
//
// The graphs made here are directed and weighted, with weights of 1 if there
// were none. For an algorithm that needs an undirected graph, wrap one in
// gonum's graph.UndirectWeighted.
package gonumgraph
