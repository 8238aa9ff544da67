// Package datasets opens a graph from files, whatever their format.
//
//	g, err := datasets.Open(ctx, "wiki-Vote.txt.gz", datasets.Options{})
//
// Its subpackages each read or write one format, for a program that needs only
// that one.
package datasets
