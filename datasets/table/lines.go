package table

import (
	"context"
	"io"
	"strconv"

	"github.com/rondo/rondo/internal/parallel"
)

// A syntax is a format with one line for each row.
type syntax struct {
	header bool
	before []string // what stands before each column's cell
	end    string
	text   func(line, text []byte) ([]byte, error)
	float  func(line []byte, x float64) ([]byte, error)
}

// lines encodes each batch in pieces, on many threads, and writes those in order.
type lines struct {
	syntax
	w       io.Writer
	threads int
	unsent  []byte // the header waits for the first rows, so that a refused table leaves nothing
	pieces  [batchRows / pieceRows][]byte
}

const pieceRows = 4096

func newLines(w io.Writer, t Table, s syntax) (encoder, error) {
	l := &lines{syntax: s, w: w, threads: t.Threads}
	if !s.header {
		return l, nil
	}
	for i, column := range t.Columns {
		var err error
		if l.unsent, err = s.text(append(l.unsent, s.before[i]...), []byte(column.Name)); err != nil {
			return nil, err
		}
	}
	l.unsent = append(l.unsent, s.end...)
	return l, nil
}

func (l *lines) encode(ctx context.Context, b *batch) error {
	pieces := l.pieces[:(b.rows+pieceRows-1)/pieceRows]
	err := parallel.Each(ctx, l.threads, len(pieces), func(_, i int) (err error) {
		piece := pieces[i][:0]
		for row := i * pieceRows; row < min((i+1)*pieceRows, b.rows) && err == nil; row++ {
			piece, err = l.appendRow(piece, b, row)
		}
		pieces[i] = piece
		return err
	})
	if err == nil {
		err = l.close()
	}
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = l.w.Write(pieces[i])
	}
	return err
}

func (l *lines) appendRow(line []byte, b *batch, row int) (_ []byte, err error) {
	for i := range b.columns {
		line = append(line, l.before[i]...)
		switch c := &b.columns[i]; c.Kind {
		case Text:
			line, err = l.text(line, c.textAt(row))
		case Integer:
			line = strconv.AppendInt(line, c.integers[row], 10)
		case Float:
			line, err = l.float(line, c.floats[row])
		}
		if err != nil {
			return nil, err
		}
	}
	return append(line, l.end...), nil
}

func (l *lines) close() (err error) {
	if len(l.unsent) > 0 {
		_, err = l.w.Write(l.unsent)
		l.unsent = nil
	}
	return err
}

func separated(columns []Column, separator string, text func(line, text []byte) ([]byte, error)) syntax {
	s := syntax{header: true, before: make([]string, len(columns)), end: "\n", text: text, float: appendFloat}
	for i := 1; i < len(columns); i++ {
		s.before[i] = separator
	}
	return s
}

func appendFloat(line []byte, x float64) ([]byte, error) {
	return strconv.AppendFloat(line, x, 'g', -1, 64), nil
}
