package response

import (
	"bufio"
	"errors"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/internal/input"
)

// A layer undoes one coding at a time, and keeps its decoders for later bodies.
type layer struct {
	out         *bufio.Reader
	gzip        *gzipMembers
	zlib, flate io.ReadCloser
	brotli      *brotli.Reader
	zstd        *zstd.Decoder
}

// open needs a *bufio.Reader for gzip and chunks, which are never on trial.
func (l *layer) open(c coding, in flate.Reader) (_ io.Reader, err error) {
	switch c {
	case chunked:
		return &chunks{in: in.(*bufio.Reader)}, nil
	case gzipped:
		if l.gzip == nil {
			l.gzip = new(gzipMembers)
		}
		l.gzip.in = in.(*bufio.Reader)
		return l.gzip, l.gzip.open()
	case zlibbed:
		if l.zlib != nil {
			return l.zlib, l.zlib.(zlib.Resetter).Reset(in, nil)
		}
		l.zlib, err = zlib.NewReader(in)
		return l.zlib, err
	case deflated:
		if l.flate == nil {
			l.flate = flate.NewReader(in)
		}
		return l.flate, l.flate.(flate.Resetter).Reset(in, nil)
	case brotlied:
		if l.brotli == nil {
			l.brotli = brotli.NewReader(in)
		}
		return lenient{l.brotli}, l.brotli.Reset(in)
	}
	if l.zstd == nil {
		// With a concurrency of 1 it starts no goroutine, and need not be closed.
		l.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(fetch.MaxPageBytes))
		if err != nil {
			return nil, err
		}
	}
	return lenient{l.zstd}, l.zstd.Reset(in)
}

// gzipMembers ignores whatever follows the last member, as browsers do.
type gzipMembers struct {
	in     *bufio.Reader
	member gzip.Reader
}

func (g *gzipMembers) open() error {
	err := g.member.Reset(g.in)
	g.member.Multistream(false)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (g *gzipMembers) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		if n, err = g.member.Read(p); errors.Is(err, io.EOF) {
			if next, _ := g.in.Peek(len(gzipMark)); string(next) == gzipMark {
				err = g.open()
			}
		}
	}
	return n, err
}

// lenient does the same for brotli and zstd.
type lenient struct{ io.Reader }

func (l lenient) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	// The brotli package does not export its error.
	if err != nil && (errors.Is(err, zstd.ErrMagicMismatch) || err.Error() == "brotli: excessive input") {
		err = io.EOF
	}
	return n, err
}

// windowOf returns how much of its output a decoder may have to keep, if that is much.
func windowOf(c coding, head []byte) (bytes uint64, _ error) {
	switch c {
	case brotlied: // RFC 7932, section 9.1
		if head[0]&1 == 1 {
			return 1 << (17 + head[0]>>1&7), nil
		}
	case zstded:
		var frame zstd.Header
		if frame.Decode(head) != nil {
			return 0, nil // the decoder will say what is wrong
		}
		bytes = input.ZstdWindow(frame)
		if bytes > fetch.MaxPageBytes && frame.FrameContentSize > fetch.MaxPageBytes {
			return 0, ErrTooLarge
		} else if bytes > fetch.MaxPageBytes {
			return 0, errors.New("its zstd window is larger than any page")
		}
	}
	return bytes, nil
}
