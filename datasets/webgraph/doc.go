// Package webgraph reads BVGraph, the compressed format of the WebGraph
// framework (P. Boldi and S. Vigna), in which the Laboratory for Web
// Algorithmics publishes its crawls.
//
// A graph is a NAME.graph file with a NAME.properties file beside it. The lists
// are decoded once, in order, so no offsets file is needed. Nodes are named 0
// to n-1, and all of them count, linked or not.
//
// Files from the standard and the big Java library are read, and big-endian
// ones from webgraph-rs, with any window size and minimum interval length. The
// codes may be unary, gamma, delta or zeta. Other codes (Golomb, nibble, omega,
// pi), little-endian files and other graph classes are refused by name.
//
// The format has no checksum. Cut files are always caught, as is damage that
// breaks a list's order, range or length or the totals in the properties; a
// changed bit that yields another valid graph of the same size is not.
package webgraph
