package cells

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/rondo/rondo/datasets/internal/arrowfile"
	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/parquetfile"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// A Split is some rows of one file.
type Split struct {
	Name  string
	Bytes int64 // its share of the stored file; 0 for a pipe

	table   *Table
	path    string
	pipe    bool
	planned fs.FileInfo

	first, end int64       // bytes of text or rows of Parquet; both 0 for a whole file
	layout     *lazyLayout // of text that was cut
	linesAbove int64
}

var errRefused = errors.New("the row was refused")

// Read gives each the rows in order, and returns its first error as it is.
// Advance is told of stored bytes, which add up to any Bytes.
func (s Split) Read(ctx context.Context, advance func(bytes int64), each func(*Row) error) error {
	if err := s.checkUnchanged(ctx); err != nil {
		return locate(s.Name, err)
	}
	// Of Parquet and Arrow, some bytes are read twice and some never.
	var told int64
	tell := func(bytes int64) {
		if !s.pipe {
			bytes = min(bytes, s.Bytes-told)
		}
		if told += bytes; bytes > 0 {
			advance(bytes)
		}
	}
	file, err := input.Open(ctx, s.path, tell)
	if err != nil {
		return err
	}
	defer file.Close()
	var refused error
	err = s.read(ctx, file, func(row *Row) error {
		if refused = each(row); refused != nil {
			return errRefused // the readers would put their file's name on it
		}
		return nil
	})
	switch {
	case refused != nil:
		return refused
	case err == nil:
		tell(s.Bytes - told)
	}
	return locate(s.Name, err)
}

// checkUnchanged keeps a second reading from giving other rows in silence.
func (s Split) checkUnchanged(ctx context.Context) error {
	if s.pipe {
		// A cluster has a copy of standard input, for tasks that run again.
		if _, again := s.table.drained.LoadOrStore(s.path, true); again && files.IsLocal(ctx) {
			return rows.Fault("save it to a file, and give that", "a pipe can be read only once")
		}
		return nil
	}
	now, err := files.Stat(ctx, s.path)
	if err == nil && (now.Size() != s.planned.Size() || !now.ModTime().Equal(s.planned.ModTime())) {
		return errChanged()
	}
	return err
}

func errChanged() error {
	return rows.Fault("run the job again once the file is complete", "the file has changed since the job began")
}

func (s Split) read(ctx context.Context, file *input.File, each func(*Row) error) error {
	if s.layout != nil {
		l, err := s.layout.of(ctx, s.path)
		if err != nil {
			return err
		}
		content, err := file.Random()
		if err != nil {
			return err
		}
		r := rows.NewReader(s.Name, io.NewSectionReader(content, s.first, s.end-s.first))
		r.Lines = s.linesAbove
		return l.read(ctx, r, s.Name, each)
	}
	switch f, err := formatOf(file); {
	case err != nil:
		return err
	case f == parquetFormat:
		return s.readParquet(ctx, file, each)
	case f == arrowFormat:
		return s.readArrow(ctx, file, each)
	}
	r := rows.NewReader(s.Name, file)
	l, err := guessLayout(r, input.Extension(s.Name), s.table.Wants, s.table.Options)
	if l == nil {
		return err
	}
	r.Discard(l.start)
	return l.read(ctx, r, s.Name, each)
}

func (s Split) readParquet(ctx context.Context, file *input.File, each func(*Row) error) error {
	content, err := file.Random()
	if err != nil {
		return err
	}
	f, err := parquetfile.Open(content, content.Size())
	if err != nil {
		return err
	}
	t, err := newTypedReader(Row{File: s.Name, Number: s.first, guessed: "Parquet"}, f.Columns(), s.table.Wants, each)
	if err != nil {
		return err
	}
	return f.Scan(t.columns, s.first, cmp.Or(s.end, f.NumRows), func(cursors []columns.Cursor, count int64) error {
		return t.read(ctx, cursors, count)
	})
}

func (s Split) readArrow(ctx context.Context, file *input.File, each func(*Row) error) (err error) {
	content := io.Reader(file)
	if inputs.IsArrowFile(file.Head()) {
		if content, err = file.Random(); err != nil {
			return err
		}
	}
	f, err := arrowfile.Open(content)
	if err != nil {
		return err
	}
	t, err := newTypedReader(Row{File: s.Name, guessed: "Arrow"}, f.Columns(), s.table.Wants, each)
	if err != nil {
		return err
	}
	return f.Scan(t.columns, func(cursors []columns.Cursor, count int64) error { return t.read(ctx, cursors, count) })
}
