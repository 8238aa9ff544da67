// Package table writes rows of text and numbers in the formats that other
// tools read, or yields them as Arrow records. Numbers are written with the
// digits that read back exactly, and the bytes do not depend on the number of
// threads.
package table
