package cells

import (
	"bytes"
	"context"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// cutText cuts a file whose stored bytes, which start with stored, are its
// text. Only a pass from the top can tell a line end from one in quotes. It is
// quick, since it splits only the rows that hold a quote.
func cutText(ctx context.Context, whole Split, stored []byte) ([]Split, error) {
	file, err := input.Open(ctx, whole.path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if f, err := formatOf(file); err != nil || f != textFormat || !bytes.Equal(file.Head(), stored) {
		return []Split{whole}, err
	}
	t, r := whole.table, rows.NewReader(file.Name, file)
	l, err := guessLayout(r, input.Extension(file.Name), t.Wants, t.Options)
	if err != nil || l == nil || l.decoded {
		return []Split{whole}, err
	}
	r.Discard(l.start)
	offset := int64(l.start + len(stored) - len(bytes.TrimPrefix(stored, []byte("\uFEFF"))))
	last := whole
	last.layout, last.first, last.end, last.linesAbove = l, offset, whole.Bytes, r.Lines

	var splits []Split
	// A fault ends the pass, and is left for the last split to meet after its good rows.
	_ = r.Walk(ctx, l.dialect, func(s *rows.Scanner) error {
		if offset-last.first >= t.SplitBytes {
			done := last
			done.end, done.Bytes = offset, last.Bytes-(whole.Bytes-offset)
			splits = append(splits, done)
			last.first, last.linesAbove, last.Bytes = offset, r.Lines, whole.Bytes-offset
		}
		offset += int64(len(s.Rest()))
		return nil
	})
	return append(splits, last), ctx.Err()
}
