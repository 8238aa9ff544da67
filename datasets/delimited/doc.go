// Package delimited reads edge lists and tables of edges, as SNAP publishes
// them and as databases and spreadsheets save them, and the lists of names,
// values and labels that go with a graph.
//
// The delimiter, the header and the columns are guessed from the first rows,
// and [Options] overrides each guess. Names are kept as written, so 007 and 7
// are two nodes. Text that could be read in two ways is an error, which gives
// the first bad line, what was guessed and the flag that settles it.
//
// A row may have up to 2 MiB and 65,536 columns. docs/text-files.md has the
// rules in full.
package delimited
