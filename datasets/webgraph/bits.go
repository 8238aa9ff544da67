package webgraph

import (
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
)

const (
	bufferBytes = 1 << 16
	// maxNumberBits keeps the sum of a number and a node id inside an int64.
	maxNumberBits = 62
	// maxPaddingBits allows for writers that fill up their last word with
	// zeros. The widest such word has 128 bits.
	maxPaddingBits = 128
)

var (
	errCut       = errors.New("the file ends too early")
	errTooLarge  = errors.New("a number is too large for any graph")
	errExtraData = errors.New("data follows the last node")
)

// A code is a way to write a natural number as bits: one of the constants
// below, or, if positive, the zeta code with that k.
type code int

const (
	unary code = -1 - iota
	gamma
	delta
)

// A bitReader reads a stream from the highest bit of each byte down. After its
// first error, which it keeps in err, the numbers that it returns mean nothing.
type bitReader struct {
	source  io.Reader
	buffer  []byte
	pending []byte // the part of buffer that has not entered word
	fetched int64  // bytes taken from source
	word    uint64 // the next bits, from the top
	have    uint   // how many of them count; the rest are zeros or a preview of pending
	err     error
}

func newBitReader(source io.Reader) *bitReader {
	return &bitReader{source: source, buffer: make([]byte, bufferBytes)}
}

// position returns the number of bits consumed.
func (r *bitReader) position() int64 {
	return 8*(r.fetched-int64(len(r.pending))) - int64(r.have)
}

func (r *bitReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// refill tops word up to at least 56 bits, or to the end of the stream.
func (r *bitReader) refill() {
	if len(r.pending) >= 8 {
		r.word |= binary.BigEndian.Uint64(r.pending) >> r.have
		r.pending = r.pending[(63-r.have)/8:]
		r.have |= 56
		return
	}
	for r.have < 56 && (len(r.pending) > 0 || r.fetch()) {
		r.word |= uint64(r.pending[0]) << (56 - r.have)
		r.pending = r.pending[1:]
		r.have += 8
	}
}

// fetch reads the next piece of the stream, and reports whether there was one.
func (r *bitReader) fetch() bool {
	if r.err != nil {
		return false
	}
	n, err := io.ReadAtLeast(r.source, r.buffer, 1)
	if err != nil && !errors.Is(err, io.EOF) {
		r.fail(err)
	}
	r.pending = r.buffer[:n]
	r.fetched += int64(n)
	return n > 0
}

// fixed reads a number of the given width.
func (r *bitReader) fixed(width uint) int64 {
	if width > r.have {
		if width > 56 {
			high := r.fixed(width - 32)
			return high<<32 | r.fixed(32)
		}
		if r.refill(); width > r.have {
			r.fail(errCut)
			return 0
		}
	}
	value := r.word >> (64 - width)
	r.word <<= width
	r.have -= width
	return int64(value)
}

// zeros counts the zero bits before the next one bit, and consumes that too.
func (r *bitReader) zeros() int64 {
	var count int64
	for {
		if run := uint(bits.LeadingZeros64(r.word)); run < r.have {
			r.word <<= run + 1
			r.have -= run + 1
			return count + int64(run)
		}
		count += int64(r.have)
		r.word, r.have = 0, 0
		if r.refill(); r.have == 0 {
			r.fail(errCut)
			return 0
		}
	}
}

// number reads one natural number.
func (r *bitReader) number(c code) int64 {
	prefix := r.zeros()
	switch c {
	case unary:
		return prefix
	case gamma:
		return r.mantissa(prefix)
	case delta:
		return r.mantissa(r.mantissa(prefix))
	default:
		return r.zetaMantissa(prefix, int64(c))
	}
}

// mantissa reads x from the bits of x+1 that follow its leading one.
func (r *bitReader) mantissa(width int64) int64 {
	if width >= maxNumberBits {
		r.fail(errTooLarge)
		return 0
	}
	return 1<<uint(width) + r.fixed(uint(width)) - 1
}

// zetaMantissa reads x, given that 2^(step*k) <= x+1 < 2^((step+1)*k). The size
// of that range is no power of two, so its lowest values are one bit shorter.
func (r *bitReader) zetaMantissa(step, k int64) int64 {
	width := (step + 1) * k
	if width > maxNumberBits {
		r.fail(errTooLarge)
		return 0
	}
	lowest := int64(1) << uint(width-k)
	short := r.fixed(uint(width - 1))
	if short < lowest {
		return lowest + short - 1
	}
	return 2*short + r.fixed(1) - 1
}

// expectEnd reads what is left, which may only be padding.
func (r *bitReader) expectEnd() error {
	for range maxPaddingBits + 8 {
		if r.refill(); r.have == 0 {
			return r.err
		}
		if r.fixed(1) != 0 {
			break
		}
	}
	return errExtraData
}
