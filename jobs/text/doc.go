// Package text holds the classic MapReduce jobs on lines of text: word count,
// sort, grep, URL count and the inverted index. Each result must be closed.
//
// They take any bytes. A word is a run of bytes between ASCII white space.
package text
