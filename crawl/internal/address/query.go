package address

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
)

// A queryEncoding spells queries in a document's encoding. The zero value is UTF-8.
type queryEncoding struct {
	name    string
	encoder *encoding.Encoder
}

func (q *queryEncoding) set(name string) {
	if name == q.name {
		return
	}
	*q = queryEncoding{name: name}
	found, err := htmlindex.Get(name)
	if err != nil {
		return
	}
	// Pages in UTF-16 or the replacement encoding have their queries in UTF-8.
	if canonical, _ := htmlindex.Name(found); !strings.HasPrefix(canonical, "utf-") && canonical != "replacement" {
		q.encoder = found.NewEncoder()
	}
}

func (q *queryEncoding) appendQuery(url []byte, query string) []byte {
	if q.encoder == nil || escapedInQuery.index(query) == len(query) {
		return escapedInQuery.appendEscaped(url, query)
	}
	q.encoder.Reset()
	var encoded [128]byte
	for rest := []byte(query); ; {
		written, read, err := q.encoder.Transform(encoded[:], rest, true)
		url = escapedInQuery.appendEscaped(url, string(encoded[:written]))
		rest = rest[read:]
		if err == nil || len(url) > MaxBytes {
			return url
		}
		if !errors.Is(err, transform.ErrShortDst) {
			// A character that the encoding lacks is sent as "&#N;".
			lacking, size := utf8.DecodeRune(rest)
			url = fmt.Appendf(url, "%%26%%23%d%%3B", lacking)
			rest = rest[size:]
		}
	}
}
