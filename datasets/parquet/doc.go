// Package parquet reads tables of edges from Parquet files. To write one, see
// the package table.
//
// Only the chosen columns are read. The metadata, codecs and encodings are
// parquet-go's. Its page reader is not used: it reserves whatever the counts
// inside a damaged page claim, and has no place to check them.
package parquet
