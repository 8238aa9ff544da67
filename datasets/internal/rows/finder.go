package rows

import (
	"bytes"
)

// finder remembers where a byte next occurs, so that looking for a rare one in
// each row costs a single pass over the text.
type finder struct {
	target byte
	at     int
}

func (f *finder) next(text []byte, from int) int {
	if f.at < from {
		f.search(text, from)
	}
	return f.at
}

func (f *finder) search(text []byte, from int) {
	f.at = len(text)
	if i := bytes.IndexByte(text[from:], f.target); i >= 0 {
		f.at = from + i
	}
}
