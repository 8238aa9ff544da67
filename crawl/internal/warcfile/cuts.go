package warcfile

import (
	"errors"
	"io"

	"github.com/rondo/rondo/crawl/internal/header"
)

// Cuts returns ascending offsets of records, about step apart, without 0 or size.
//
// A file that starts plain is hopped through, so its cuts are certain. The end
// of a gzip member is known only by unpacking it, so in a file that starts with
// one they are guesses, which [Walker.File] proves.
func Cuts(file io.ReaderAt, size, step int64) (cuts []int64, _ error) {
	head, err := io.ReadAll(io.NewSectionReader(file, 0, markBytes))
	if err != nil {
		return nil, err
	}
	var w Walker
	if !IsGzip(head) {
		w.stored.load(&disk{}, 4<<10) // a hop needs only a header
		hop := hopper{step: step}
		err := w.File(file, size, 0, size, &hop)
		return hop.cuts, err
	}
	for from := step; from+step/2 < size; from += step {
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

type hopper struct {
	step, last int64
	cuts       []int64
}

func (*hopper) Read(header.Fields, io.Reader) {}
func (*hopper) Damaged(Place, error) error    { return nil }

func (h *hopper) Sound(at Place) error {
	if at.Within == 0 && at.Offset-h.last >= h.step {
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
