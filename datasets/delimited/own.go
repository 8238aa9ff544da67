package delimited

import (
	"bytes"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// Files that Rondo wrote are known by their first line, and read so that the
// names come back unchanged.

func firstLine(r *rows.Reader) []byte {
	head, _ := r.Head()
	if end := bytes.IndexAny(head, "\r\n"); end >= 0 {
		return head[:end]
	}
	return head
}

// ownEdgeHeader returns the dialect of a table of edges that Rondo wrote, or
// the zero Dialect. A --delimiter asks for the usual rules of tabs and quotes.
func ownEdgeHeader(line []byte, o Options) rows.Dialect {
	given, _ := rows.ParseDelimiter(o.Delimiter) // validated
	switch header := string(line[:min(len(line), 40)]); {
	case o.Header == HeaderNo:
	case (header == "source,target" || header == "source,target,weight" || header == "source,target,anchor,nofollow") && (given == 0 || given == ','):
		return rows.Dialect{Delimiter: ','}
	case header == "source\ttarget" && given == 0:
		return rows.Dialect{Delimiter: '\t', Verbatim: 2}
	case header == "source\ttarget\tweight" && given == 0:
		return rows.Dialect{Delimiter: '\t', Verbatim: 3}
	case header == "source\ttarget\tanchor\tnofollow" && given == 0:
		return rows.Dialect{Delimiter: '\t', Verbatim: 4}
	}
	return rows.Dialect{}
}

// isOwnResult says whether a header starts with the columns node and rank.
func isOwnResult(line []byte) bool {
	for _, d := range []string{"\t", ","} {
		if rest, ok := bytes.CutPrefix(line, []byte("node"+d+"rank")); ok && (len(rest) == 0 || rest[0] == d[0]) {
			return true
		}
	}
	return false
}

func trimSpaces(field []byte) []byte { return bytes.Trim(field, " ") }
