// Package warcfile finds the records of a WARC file, and places to cut it.
//
// A file is any sequence of plain records and gzip members. A record is sound
// if its header is well formed, its length leads to the end of a record, and the
// checksum of a member that ends with it is right. After damage, the search for
// the next record starts one byte into the damaged one, since its length may be
// the fault and may have covered others.
package warcfile
