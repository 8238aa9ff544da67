package cells

import (
	"bytes"
	"context"
	"sync"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// cutText cuts a file whose stored bytes, which start with stored, are its text.
func cutText(ctx context.Context, whole Split, stored []byte) (splits []Split, _ error) {
	t := whole.table
	c := cutting{t.Wants, t.Options, whole.Name, stored, t.SplitBytes}
	cuts, err := rowCuts.Of(ctx, whole.path, c)
	if err != nil || cuts == nil {
		return []Split{whole}, err
	}
	whole.layout = &lazyLayout{cutting: c}
	above := int64(0)
	for i, at := range cuts {
		s := whole
		if s.first, s.end, s.linesAbove = at.Offset, whole.Bytes, at.LinesAbove; i+1 < len(cuts) {
			s.end = cuts[i+1].Offset
		}
		s.Bytes, above = s.end-above, s.end
		splits = append(splits, s)
	}
	return splits, nil
}

type cutting struct {
	Wants   []Want
	Options Options
	Name    string
	Stored  []byte
	Step    int64
}

// A cut is the start of a row.
type cut struct{ Offset, LinesAbove int64 }

// Only a pass from the top can tell a line end from one in quotes. It is quick, since it splits only the rows that hold a quote.
var rowCuts = files.NewScan("rows", func(ctx context.Context, path string, c cutting) ([]cut, error) {
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	file.Name = c.Name // the path may be another site's for it
	if f, err := formatOf(file); err != nil || f != textFormat || !bytes.Equal(file.Head(), c.Stored) {
		return nil, err
	}
	r := rows.NewReader(file.Name, file)
	l, err := guessLayout(r, input.Extension(c.Name), c.Wants, c.Options)
	if err != nil || l == nil || l.decoded {
		return nil, err
	}
	r.Discard(l.start)
	offset := int64(l.start + len(c.Stored) - len(bytes.TrimPrefix(c.Stored, []byte("\uFEFF"))))
	cuts := []cut{{offset, r.Lines}}
	// A fault ends the pass, and is left for the last split to meet after its good rows.
	_ = r.Walk(ctx, l.dialect, func(s *rows.Scanner) error {
		if offset-cuts[len(cuts)-1].Offset >= c.Step {
			cuts = append(cuts, cut{offset, r.Lines})
		}
		offset += int64(len(s.Rest()))
		return nil
	})
	return cuts, ctx.Err()
})

// A lazyLayout is guessed again by the first split that is read, so that the file's head need not cross a link.
type lazyLayout struct {
	cutting
	mu      sync.Mutex
	guessed *layout
}

func (l *lazyLayout) of(ctx context.Context, path string) (*layout, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.guessed != nil {
		return l.guessed, nil
	}
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if l.guessed, err = guessLayout(rows.NewReader(file.Name, file), input.Extension(l.Name), l.Wants, l.Options); err == nil && l.guessed == nil {
		err = errChanged()
	}
	return l.guessed, err
}
