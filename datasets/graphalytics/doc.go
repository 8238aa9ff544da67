// Package graphalytics reads the graphs of the LDBC Graphalytics benchmark.
//
// A graph is two files, which may be compressed: NAME.v has a vertex on each
// line, and NAME.e a source and a target. Vertices are 64-bit integers, and all
// of them count, linked or not. The edges are mirrored if NAME.properties lies
// beside them and says that the graph is not directed.
//
// docs/graph-files.md has the rules in full.
package graphalytics
