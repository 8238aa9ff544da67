// Package store keeps a built graph in a folder whose files are mapped into
// memory, not parsed. Jobs give the same bytes on a store as on its source.
//
// The files are Arrow IPC, and manifest.json holds the format's version, the
// rules that built the graph, and checksums of every byte. docs/store.md has
// the format.
package store
