package warc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/crawl/internal/response"
	"github.com/rondo/rondo/crawl/internal/warcfile"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// A reader takes the records of one split to its feed.
type reader struct {
	feed   *feed
	walker warcfile.Walker
	*interpreter

	piece piece
	at    warcfile.Place
	// These wait until their record is known to be sound.
	url    string
	record fetch.Record
	fault  error
	// refusal is an error that has its place already.
	refusal error
}

func read(ctx context.Context, pieces []piece, feed *feed) error {
	r := &reader{feed: feed, interpreter: newInterpreter(4 * min(feed.MaxRecordBytes(), 128<<20))}
	feed.Where, r.bodies.Reserve = r.where, feed.Reserve
	for _, r.piece = range pieces {
		r.at = warcfile.Place{}
		read := r.readStream
		if r.piece.form == seekable {
			read = r.readFile
		}
		if err := read(ctx); r.refusal != nil {
			return r.refusal
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) where() string {
	where := fmt.Sprintf("%s: %v", input.NameOf(r.piece.path), r.at)
	if r.piece.form == packed {
		where += " in the unpacked data"
	}
	return where
}

func (r *reader) faultOfFile(err error, fix string) error {
	return &input.Error{File: input.NameOf(r.piece.path), Err: err, Fix: fix}
}

func (r *reader) readFile(ctx context.Context) error {
	p := r.piece
	file, err := files.Open(ctx, p.path)
	if err != nil {
		return err
	}
	defer file.Close()
	counted := p.from
	reach := func(offset int64) {
		if offset = min(offset, p.to); offset > counted {
			r.feed.Advance(offset - counted)
			counted = offset
		}
	}
	switch err := r.walker.File(watched{ctx, file, reach}, p.size, p.from, p.to, r); {
	case errors.Is(err, warcfile.ErrFalseCut):
		return r.faultOfFile(err, `send it through a pipe, and give "-" as its name`)
	case err != nil:
		return r.faultOfFile(err, "")
	}
	reach(p.to)
	return nil
}

func (r *reader) readStream(ctx context.Context) error {
	// Gzip is left to the walker, which needs to see the members.
	opener := input.Opener{Progress: r.feed.Advance, Raw: r.piece.form == piped}
	content, err := opener.Open(input.Within(ctx, r.feed), r.piece.path)
	if err != nil {
		return err
	}
	defer content.Close()
	if head := content.Head(); opener.Raw && (input.IsZstd(head) || bytes.HasPrefix(head, []byte("BZh"))) {
		return r.faultOfFile(errors.New("a WARC in a pipe must be plain or gzipped"), "unpack it into the pipe, or name its file")
	}
	err = r.walker.Stream(content, r)
	switch {
	case err == nil || r.refusal != nil:
		return err
	case r.piece.form == packed && ctx.Err() == nil && isDamage(err):
		return r.feed.Bad(fmt.Errorf("from here on, %w", err))
	}
	return r.faultOfFile(err, "")
}

// isDamage leaves out a failure of the medium, and a lack of memory.
func isDamage(err error) bool {
	return !errors.Is(err, input.ErrRead) && !errors.Is(err, input.ErrWindow)
}

func (r *reader) Read(fields header.Fields, block io.Reader) {
	r.url, r.record, r.fault = r.interpret(fields, block)
}

func (r *reader) Sound(at warcfile.Place) error {
	switch r.at = at; {
	case errors.Is(r.fault, response.ErrMemory):
		r.refusal = fmt.Errorf("%s: %w", r.where(), r.fault)
	case r.fault != nil:
		r.refusal = r.feed.Bad(r.fault)
	default:
		r.refusal = r.feed.Put(r.url, r.record)
	}
	return r.refusal
}

func (r *reader) Damaged(at warcfile.Place, fault error) error {
	r.at = at
	r.refusal = r.feed.Bad(fault)
	return r.refusal
}

// watched notices cancellation, and tells how far a file has been read.
type watched struct {
	ctx   context.Context
	file  io.ReaderAt
	reach func(offset int64)
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.reach(offset)
	return w.file.ReadAt(p, offset)
}
