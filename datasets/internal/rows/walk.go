package rows

import (
	"context"
	"errors"
	"io"
)

// Walk is [Reader.Scan] in order, on the caller's goroutine. The current row is
// on line r.Lines+s.Line, and an error from parse is returned as it is. What
// parse leaves of a block is passed over.
func (r *Reader) Walk(ctx context.Context, d Dialect, parse func(s *Scanner) error) error {
	q := &queue{reader: r, dialect: d}
	var b block
	for s := &b.scanner; ctx.Err() == nil && q.take(&b); {
		if err := parse(s); err != nil {
			return err
		}
		if s.err != nil {
			return r.Locate(s.Line, s.err)
		}
		r.Lines += s.lines + countLineEnds(s.Rest())
	}
	if err := ctx.Err(); err != nil || r.err == nil || errors.Is(r.err, io.EOF) {
		return err
	}
	return r.Locate(1, r.err)
}
