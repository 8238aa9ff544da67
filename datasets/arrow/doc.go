// Package arrow reads tables of edges from Arrow records, and from Arrow IPC
// files (Feather version 2) and streams. To write a file or to get results as
// records, see the package table.
package arrow
