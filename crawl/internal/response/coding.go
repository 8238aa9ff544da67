package response

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/rondo/rondo/internal/input"
)

// A coding is a way to pack a body.
type coding uint8

const (
	plain coding = iota
	chunked
	gzipped
	zlibbed
	deflated
	brotlied
	zstded
)

// labels are what a head says of its body. They only break ties: the bytes decide.
type labels struct {
	chunked, deflate, brotli bool
	// compressions counts those named, known or not.
	compressions int
}

func labelsOf(head Head) (l labels) {
	for _, field := range head.Fields {
		if !field.Is("Content-Encoding") && !field.Is("Transfer-Encoding") {
			continue
		}
		for name := range strings.SplitSeq(strings.ToLower(field.Value), ",") {
			switch name = strings.Trim(name, space); name {
			case "", "identity", "none", "utf-8", "utf8", "binary":
			case "chunked":
				l.chunked = true
			default:
				l.compressions++
				l.deflate, l.brotli = l.deflate || name == "deflate", l.brotli || name == "br"
			}
		}
	}
	return l
}

// codingOf finds the outermost coding. whole says that head is all of the body.
func (d *Decoder) codingOf(head []byte, whole bool, l labels) coding {
	switch {
	case len(head) == 0 || isMarkup(head):
		return plain
	case bytes.HasPrefix(head, []byte(gzipMark)):
		return gzipped
	case input.IsZstd(head):
		return zstded
	case isChunked(head, whole, l.chunked):
		return chunked
	// The rest have little or no mark. Those that refuse most wrong data come first.
	case d.try(zlibbed, head, whole, l.deflate):
		return zlibbed
	case d.try(deflated, head, whole, l.deflate):
		return deflated
	case d.try(brotlied, head, whole, l.brotli):
		return brotlied
	}
	return plain
}

const gzipMark = "\x1f\x8b\x08"

const trialBytes = 4 << 10

// try decodes the start of a body, and says whether that made sense.
func (d *Decoder) try(c coding, head []byte, whole, labelled bool) bool {
	in := bytes.NewReader(head[:min(len(head), trialBytes)])
	decoded, err := d.free().open(c, in)
	if err != nil {
		return false
	}
	out := d.trial[:0]
	for len(out) < cap(out) && err == nil {
		var n int
		n, err = decoded.Read(out[len(out):cap(out)])
		out = out[:len(out)+n]
	}
	switch {
	case errors.Is(err, io.EOF):
		exact := whole && len(head) <= trialBytes && in.Len() == 0
		return isMarkup(out) || exact && (labelled || len(out) > 0) || c == zlibbed
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return isMarkup(out)
	case isText(head):
		return isMarkup(out) || c == zlibbed && len(out) > 0 && labelled
	}
	return labelled || len(out) > 0 && (c == zlibbed || isText(out))
}
