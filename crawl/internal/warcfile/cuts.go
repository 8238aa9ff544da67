package warcfile

import (
	"errors"
	"io"

	"github.com/rondo/rondo/crawl/internal/header"
)

// Cuts returns ascending offsets of records, about step apart, without 0 or size.
//
// Plain records are hopped over from the start, so those cuts are certain. The
// end of a gzip member is known only by unpacking it, so from the first one on,
// cuts are guesses that [Walker.File] proves.
func Cuts(file io.ReaderAt, size, step int64) ([]int64, error) {
	var w Walker
	w.stored.load(&disk{}, 4<<10) // a hop needs only a header
	hop := hopper{step: step}
	if err := w.File(file, size, 0, size, &hop); !errors.Is(err, errFound) {
		return hop.cuts, err
	}
	cuts := hop.cuts
	for from := hop.last + step; from+step/2 < size; from += step {
		const mostSearched = 8 << 20
		limit := min(from+min(step, mostSearched), size)
		var c chain
		if err := w.File(file, limit, from, limit, &c); errors.Is(err, errFound) {
			cuts = append(cuts, c.start)
		} else if err != nil {
			return nil, err
		}
	}
	return cuts, nil
}

var errFound = errors.New("found")

// A hopper cuts plain records, and stops at the first that is gzipped.
type hopper struct {
	step, last int64
	cuts       []int64
}

func (*hopper) Read(header.Fields, io.Reader) {}
func (*hopper) Damaged(Place, error) error    { return nil }

func (h *hopper) Sound(at Place) error {
	if at.Gzipped {
		h.last = at.Offset
		return errFound
	}
	if at.Offset-h.last >= h.step {
		h.cuts, h.last = append(h.cuts, at.Offset), at.Offset
	}
	return nil
}

// A chain looks for an unbroken row of members that is longer than a stored
// deflate block can be. An archive inside a member shows through only in such
// blocks, and their headers break any longer row.
type chain struct{ start int64 }

const maxStoredBlock = 1<<16 - 1

func (*chain) Read(header.Fields, io.Reader) {}

func (c *chain) Damaged(Place, error) error {
	c.start = 0
	return nil
}

func (c *chain) Sound(at Place) error {
	switch {
	case !at.Gzipped:
		c.start = 0
	case c.start == 0 && at.Within == 0:
		c.start = at.Offset
	case c.start != 0 && at.Offset-c.start > maxStoredBlock:
		return errFound
	}
	return nil
}
