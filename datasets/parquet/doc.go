// Package parquet reads tables of edges from Parquet files. To write one, see
// the package table.
//
// Only the chosen columns are read. Their pages are walked here, and not by
// parquet-go's reader, which trusts the sizes and counts in a damaged file.
package parquet
