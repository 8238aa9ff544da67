package datasets

import (
	"context"
	"io"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// readFolded labels the nodes of a table such as Common Crawl's vertices. It
// guesses nothing, since a host may look like a header, a comment or a number.
func (l *loader) readFolded(ctx context.Context, batch *graph.Batch, name string, r io.Reader) error {
	text := rows.NewReader(name, r)
	if err := text.Decode(l.Encoding); err != nil {
		return err
	}
	return text.Scan(ctx, 1, rows.Dialect{Delimiter: '\t', Raw: true}, func(_ int, s *rows.Scanner) error {
		for s.Next() {
			if err := checkVertex(s, text.Decoded); err != nil {
				return err
			}
			label := l.Fold(s.Fields[1])
			if len(label) == 0 {
				return rows.Fault("mend or remove the line", "%s has no label left once it is folded", input.Quote(s.Text()))
			}
			batch.Label(s.Fields[0], label)
		}
		return nil
	})
}

func checkVertex(s *rows.Scanner, decoded bool) error {
	switch f := s.Fields; {
	case len(f) < 2, len(f) > 3, !rows.IsInteger(f[0]), len(f[1]) == 0, len(f) == 3 && !rows.IsInteger(f[2]):
		return rows.Fault("put an integer id, a tab and a label on each line, perhaps with a tab and a count after them, and no header",
			"%s is not an id and its label", input.Quote(s.Text()))
	case decoded:
		return rows.CheckDecoded(s.Text())
	}
	return nil
}
