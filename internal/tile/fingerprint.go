package tile

import (
	"io"
	"slices"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/paged"
)

// Fingerprint writes all that a partition's tiles hold.
func (s *Set) Fingerprint(p int, hash io.Writer) error {
	return s.Visit(p, func(tiles []Tile) { fingerprint(tiles, hash) })
}

func fingerprint(tiles []Tile, hash io.Writer) {
	for _, t := range tiles {
		t.Near.fingerprint(hash)
		t.Far.fingerprint(hash)
		for _, nodes := range [][]uint16{t.Slots, t.Loops, t.Losers} {
			checkpoint.Add(hash, nodes)
		}
		for _, weights := range [][]float64{t.OutWeight, t.LoopWeights, t.LostWeights} {
			checkpoint.Add(hash, weights)
		}
	}
}

func (l *Lists[I]) fingerprint(hash io.Writer) {
	checkpoint.Add(hash, l.Counts)
	checkpoint.Add(hash, l.Targets)
	checkpoint.Add(hash, l.Sources)
	checkpoint.Add(hash, l.Weights)
}

// FingerprintNodes writes the names and the columns. It panics if they cannot be fetched.
func (s *Set) FingerprintNodes(hash io.Writer) {
	names := must(s.Names.Fetched())
	checkpoint.Add(hash, []int64{names.FirstID})
	addLeaving(hash, names.Outside, names.IDs)
	addLeaving(hash, names.Outside, names.Starts)
	addLeaving(hash, names.Outside, names.Text)
	for _, c := range s.Columns {
		c = must(c.Fetched())
		checkpoint.Add(hash, []byte(c.Name))
		addLeaving(hash, c.Outside, c.Integers)
		addLeaving(hash, c.Outside, c.Starts)
		addLeaving(hash, c.Outside, c.Text)
	}
}

func addLeaving[T any](hash io.Writer, outside *paged.File, array []T) {
	for piece := range slices.Chunk(array, 1<<18) {
		checkpoint.Add(hash, piece)
		paged.SpanOf(outside, piece).Drop()
	}
}

// FingerprintBytes is about how much the two write in all.
func (s *Set) FingerprintBytes() int64 {
	const nodeBytes = 12
	near, far := s.Edges()
	bytes := 2*near + 4*far + nodeBytes*int64(s.Nodes) + int64(len(s.Names.Text)+8*(len(s.Names.IDs)+len(s.Names.Starts)))
	if s.Weighted {
		bytes += 8 * (near + far)
	}
	return bytes
}
