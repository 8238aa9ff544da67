package checkpoint

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"slices"
)

const bufferBytes = 64 << 10

func castagnoli() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) }

// A part is a range of a file that can be read and checked by itself.
type part struct {
	offset, size int64
	sum          uint32
}

// A Writer writes a checkpoint's parts, one after another. It keeps its first
// error, and does nothing after that.
type Writer struct {
	out   *bufio.Writer
	tap   tap
	parts []part
	room  [binary.MaxVarintLen64]byte
}

// A tap sums what passes it, in pieces that are large enough to sum fast.
type tap struct {
	to io.Writer
	part
}

func (t *tap) Write(p []byte) (int, error) {
	t.size, t.sum = t.size+int64(len(p)), crc32.Update(t.sum, castagnoli(), p)
	return t.to.Write(p)
}

// NewWriter needs a Flush or an EndPart after the last write.
func NewWriter(to io.Writer) *Writer {
	w := &Writer{tap: tap{to: to}}
	w.out = bufio.NewWriterSize(&w.tap, bufferBytes)
	return w
}

// Number writes any integer.
func (w *Writer) Number(n int64) { _, _ = w.out.Write(binary.AppendVarint(w.room[:0], n)) }

// Flag writes 1 or 0, and returns what it was given.
func (w *Writer) Flag(is bool) bool {
	if is {
		w.Number(1)
	} else {
		w.Number(0)
	}
	return is
}

// Bytes writes a length, and then the bytes.
func (w *Writer) Bytes(bytes []byte) {
	w.Number(int64(len(bytes)))
	w.Raw(bytes)
}

// Raw writes bytes whose length the reader knows.
func (w *Writer) Raw(bytes []byte) {
	_, _ = w.out.Write(bytes) // EndPart gets the error
}

func (w *Writer) facts(facts Facts) {
	w.Number(int64(len(facts)))
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		w.Bytes([]byte(name))
		w.Bytes([]byte(facts[name]))
	}
}

// EndPart returns any error so far.
func (w *Writer) EndPart() error {
	err := w.out.Flush()
	w.parts = append(w.parts, w.tap.part)
	w.tap.part = part{offset: w.tap.offset + w.tap.size}
	return err
}

var (
	errCut      = errors.New("it is cut short")
	errChecksum = errors.New("a checksum fails")
	errMisfit   = errors.New("its content does not fit the job")
)

// A Reader reads what a [Writer] wrote to one part. It keeps its first error, and
// gives zeros after that.
type Reader struct {
	in   *bufio.Reader
	tap  tap
	want part
	err  error
}

func (r *Reader) start(file io.ReaderAt, p part) {
	r.tap, r.want, r.err = tap{to: io.Discard}, p, nil
	if wanted := int(min(p.size, bufferBytes)); r.in == nil || r.in.Size() < wanted {
		r.in = bufio.NewReaderSize(nil, wanted)
	}
	r.in.Reset(io.TeeReader(io.NewSectionReader(file, p.offset, p.size), &r.tap))
}

func (r *Reader) left() int64 { return r.want.size - r.tap.size + int64(r.in.Buffered()) }

// Number reads what [Writer.Number] wrote.
func (r *Reader) Number() (n int64) {
	if r.err == nil {
		n, r.err = binary.ReadVarint(r.in)
	}
	if r.err != nil {
		return 0
	}
	return n
}

// Flag reads what [Writer.Flag] wrote.
func (r *Reader) Flag() bool { return r.Number() != 0 }

// Count reads a number from 0 to most.
func (r *Reader) Count(most int64) int {
	n := r.Number()
	if n < 0 || n > most {
		r.err, n = errMisfit, 0
	}
	return int(n)
}

// Length reads how many things follow, of which each takes a byte or more.
func (r *Reader) Length() int { return r.Count(r.left()) }

// Bytes reads what [Writer.Bytes] wrote, into room if that is large enough.
func (r *Reader) Bytes(room []byte) []byte {
	size := r.Length()
	room = slices.Grow(room[:0], size)[:size]
	r.Raw(room)
	return room
}

// Fill is [Reader.Bytes] for bytes whose length is known.
func (r *Reader) Fill(bytes []byte) {
	if r.Length() != len(bytes) && r.err == nil {
		r.err = errMisfit
	}
	r.Raw(bytes)
}

// Raw reads what [Writer.Raw] wrote.
func (r *Reader) Raw(bytes []byte) {
	if r.err == nil {
		_, r.err = io.ReadFull(r.in, bytes)
	}
}

func (r *Reader) facts() Facts {
	facts := Facts{}
	for n := r.Length(); n > 0 && r.err == nil; n-- {
		name := string(r.Bytes(nil))
		facts[name] = string(r.Bytes(nil))
	}
	return facts
}

func (r *Reader) skipRest() {
	_, r.err = r.in.Discard(int(r.left()))
}

// End returns any error so far, or one if the part has more, or is damaged.
func (r *Reader) End() error {
	switch {
	case errors.Is(r.err, io.EOF), errors.Is(r.err, io.ErrUnexpectedEOF):
		return errCut
	case r.err != nil:
		return r.err
	case r.left() > 0:
		return errMisfit
	case r.tap.sum != r.want.sum:
		return errChecksum
	}
	return nil
}
