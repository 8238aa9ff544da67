// Package iterate is what authors of jobs write against.
//
// A [VertexProgram] computes one value for each node of a graph, in rounds:
//
//	map      each node makes a message from its value
//	shuffle  the messages are gathered along each node's in-links
//	reduce   each node makes a new value from what was gathered
//	drive    one goroutine reads the tallies, and stops or goes on
//
// Map and reduce are called once for each [Block] of some thousand nodes, and
// the gathering runs in vector kernels, so no call is paid for a node or an edge.
//
// A program gives the same bytes on any number of threads, provided that its
// functions depend only on the Block and on data that never changes.
package iterate
