// Package matrixmarket reads a square matrix in Matrix Market's coordinate
// format as a graph, as the SuiteSparse Matrix Collection and Network Repository
// publish them.
//
// Each stored entry is an edge from its row to its column. Nodes are named 1 to
// n, and all of them count. The entries of a symmetric, skew-symmetric or
// hermitian matrix are mirrored, but for the diagonal. A file without the banner
// is read as a general matrix.
//
// A matrix may have 50 million rows more than twice its entries, which is as
// many as they could touch. docs/graph-files.md has the rules in full.
package matrixmarket
