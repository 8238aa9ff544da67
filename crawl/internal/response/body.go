package response

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/rondo/rondo/crawl/internal/fetch"
)

// The errors that are no fault of a body.
var (
	ErrTooLarge = errors.New("the page is too large")
	ErrMemory   = errors.New("this page needs more memory than there is; give more --memory")
)

const (
	// BufferBytes is how far ahead a Decoder looks, and the least size of its input's buffer.
	BufferBytes = 32 << 10
	maxLayers   = 6
	// usualWindow is the most that brotli asks for, and twice what zstd may in HTTP.
	// No budget refuses it, and a decoder uses no more of it than its output fills.
	usualWindow = 16 << 20
)

// A Decoder undoes the codings of bodies. Each result is valid until the next call.
type Decoder struct {
	// Room is the most that it holds of a body. It never changes a result, except to ErrMemory.
	Room int
	// Reserve, unless nil, is asked before it holds more. It fails only once the job is over.
	Reserve func(bytes int) error

	layers  [maxLayers + 1]layer // the last is only for trials
	outlets [maxLayers]outlet
	depth   int
	windows uint64
	trial   [trialBytes]byte
	body    []byte
}

// HTML returns the page in a body, if the head, or failing that the body, says
// that it is one. A truncated body is read as far as it goes.
func (d *Decoder) HTML(head Head, body *bufio.Reader, truncated bool) (html []byte, isHTML bool, err error) {
	contentType := head.ContentType()
	if contentType != "" && !IsHTML(contentType) {
		return nil, false, nil
	}
	defer d.release()
	body, err = d.unwrap(body, labelsOf(head), truncated)
	if contentType == "" && !errors.Is(err, ErrMemory) && (err != nil || !Sniff(body)) {
		return nil, false, nil
	}
	if err == nil {
		html, err = d.ReadAll(body)
	}
	if err != nil && !errors.Is(err, ErrTooLarge) && !errors.Is(err, ErrMemory) {
		err = fmt.Errorf("the page cannot be decoded: %w", err)
	}
	return html, true, err
}

// Sniff says whether a body without a type is HTML, and uses none of it up.
func Sniff(body *bufio.Reader) bool {
	head, _ := body.Peek(sniffBytes)
	return sniffsAsHTML(head)
}

func (d *Decoder) reserve(bytes int) bool { return d.Reserve == nil || d.Reserve(bytes) == nil }

func (d *Decoder) free() *layer { return &d.layers[d.depth] }

func (d *Decoder) unwrap(body *bufio.Reader, l labels, truncated bool) (*bufio.Reader, error) {
	for {
		head, err := body.Peek(BufferBytes)
		c := d.codingOf(head, err != nil, l)
		switch {
		case c == plain && l.compressions > 0 && !isText(head) && !sniffsAsHTML(head):
			return nil, errors.New("it is labelled as compressed, and is neither text nor in a known format")
		case c == plain:
			return body, nil
		case d.depth == maxLayers:
			return nil, fmt.Errorf("it is packed more than %d times over", maxLayers)
		case c == chunked:
			l.chunked = false
		default:
			l.compressions--
			l.brotli, l.deflate = l.brotli && l.compressions > 0, l.deflate && l.compressions > 0
		}
		window, err := windowOf(c, head)
		if err != nil {
			return nil, err
		}
		if d.windows += window; d.windows > uint64(max(d.Room, usualWindow)) {
			return nil, ErrMemory
		}
		body = d.push(c, body, truncated)
	}
}

func (d *Decoder) push(c coding, in *bufio.Reader, truncated bool) *bufio.Reader {
	l, o := d.free(), &d.outlets[d.depth]
	d.depth++
	*o = outlet{truncated: truncated}
	if o.decoder, o.err = l.open(c, in); o.err != nil {
		o.err = o.reword(o.err)
	}
	if l.out == nil {
		l.out = bufio.NewReaderSize(o, BufferBytes)
	}
	l.out.Reset(o)
	return l.out
}

// release keeps one hostile body from leaving a large window in every layer.
func (d *Decoder) release() {
	for i := range d.layers {
		if l := &d.layers[i]; i > 1 || d.windows > usualWindow/2 {
			l.brotli, l.zstd = nil, nil
		}
	}
	d.outlets, d.depth, d.windows = [maxLayers]outlet{}, 0, 0
}

// An outlet bounds a layer's output, since a bomb may hide in a layer that the
// next one makes nothing of. It repeats its error, which a Peek would use up.
type outlet struct {
	decoder   io.Reader
	truncated bool
	bytes     int
	err       error
}

func (o *outlet) Read(p []byte) (n int, _ error) {
	if o.err == nil {
		n, o.err = o.decoder.Read(p)
		if o.bytes += n; o.bytes > 2*fetch.MaxPageBytes {
			o.err = ErrTooLarge
		}
		o.err = o.reword(o.err)
	}
	return n, o.err
}

var errCut = errors.New("its compressed data is cut short")

func (o *outlet) reword(err error) error {
	switch {
	case !errors.Is(err, io.ErrUnexpectedEOF):
		return err
	case o.truncated:
		return io.EOF
	}
	return errCut
}

// ReadAll returns the rest of r. Past Room it reads on without keeping anything,
// to learn which error is due.
func (d *Decoder) ReadAll(r io.Reader) ([]byte, error) {
	d.body = d.body[:0]
	room := min(d.Room, fetch.MaxPageBytes)
	for total := 0; ; {
		if len(d.body) == cap(d.body) && cap(d.body) < room {
			size := min(max(2*cap(d.body), 256<<10), room)
			if !d.reserve(size) {
				return nil, ErrMemory
			}
			d.body = append(make([]byte, 0, size), d.body...)
		}
		into := d.body[len(d.body):cap(d.body)]
		if len(into) == 0 {
			into = d.trial[:]
		}
		n, err := r.Read(into)
		total += n
		d.body = d.body[:min(total, cap(d.body))]
		switch {
		case total > fetch.MaxPageBytes:
			return nil, ErrTooLarge
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, err
		case total > room:
			return nil, ErrMemory
		default:
			return d.body, nil
		}
	}
}
