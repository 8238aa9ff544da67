// Package arrow reads tables of edges from Arrow records, and from Arrow IPC
// files (Feather version 2) and streams. To write a file or to get results as
// records, see the package table.
//
// Only the chosen columns are unpacked. Messages are parsed here, and not by
// Arrow's reader, which trusts the sizes and counts in a damaged file.
package arrow
