// Package adjacency reads adjacency lists: on each line a node, and then the
// nodes that it links to. A node alone on its line counts.
//
// Graphalytics and NetworkX part the names with spaces. Tabs, commas and
// semicolons are guessed too, as is a colon, an arrow or a tab after the node,
// as in "a: b c" and "a<TAB>b,c". Names are kept as written.
//
// A line may have up to 256 MiB. docs/graph-files.md has the rules in full.
package adjacency
