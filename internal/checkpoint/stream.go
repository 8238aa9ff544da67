package checkpoint

import (
	"bufio"
	"bytes"
	"io"
	"math"
)

// Write writes a file of parts with no identity, for a cluster's store. Each part can be read alone.
func Write(to io.Writer, round int, fill func(*Writer) error) error {
	_, err := index{place: place{round: round}}.write(to, fill)
	return err
}

// NewReader reads what a [NewWriter] writes, from a trusted stream that has no parts.
func NewReader(from io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(from, bufferBytes), want: part{size: math.MaxInt64 / 2}}
}

// Parse reads a few bytes that need not be trusted.
func Parse(data []byte) *Reader {
	r := new(Reader)
	r.start(bytes.NewReader(data), part{size: int64(len(data))})
	return r
}

// Flush passes on what has been written, and returns any error so far.
func (w *Writer) Flush() error { return w.out.Flush() }

// Err returns any error so far.
func (r *Reader) Err() error { return r.err }

// A Cursor steps through records.
type Cursor interface {
	Next() bool
	Record() (key, value []byte)
	Close() error
}

// Records writes all of a cursor's, and closes it.
func (w *Writer) Records(cursor Cursor) error {
	for cursor.Next() {
		key, value := cursor.Record()
		w.Flag(true)
		w.Bytes(key)
		w.Bytes(value)
	}
	if err := cursor.Close(); err != nil {
		return err
	}
	w.Flag(false)
	return nil
}

// Records reads what [Writer.Records] wrote. It leaves an error of its own for End or Err.
func (r *Reader) Records(add func(key, value []byte) error) error {
	var key, value []byte
	for r.Flag() {
		if key, value = r.Bytes(key), r.Bytes(value); r.err != nil {
			break
		}
		if err := add(key, value); err != nil {
			return err
		}
	}
	return nil
}
