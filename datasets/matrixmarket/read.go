package matrixmarket

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// Read adds the matrix in r to b, on b's threads. Messages call the file name.
// The summary counts entries as stored, before any mirroring.
//
// The values are weights if o.Weight is "3", "value" or "weight". Of the other
// options only Encoding applies, and the rest are errors. After an error, b
// holds some of the edges and should be dropped.
func Read(ctx context.Context, b *graph.Builder, name string, r io.Reader, o delimited.Options) (delimited.Summary, error) {
	if err := checkOptions(name, o); err != nil {
		return delimited.Summary{}, err
	}
	text := rows.NewReader(name, r)
	if err := text.Decode(o.Encoding); err != nil {
		return delimited.Summary{}, err
	}
	h, err := readHeader(text)
	if err != nil {
		return delimited.Summary{}, err
	}
	at := func(line int64, err error) *input.Error { return text.Locate(line-text.Lines, err) }
	seen := &triangles{nodes: h.nodes}
	entries := &rows.Numbered{Reader: text, Check: seen.check, Undirected: h.mirrored() && h.symmetry != "skew-symmetric"}
	if o.Weight != "" {
		if err := h.checkWeights(); err != nil {
			return delimited.Summary{}, at(h.bannerLine, err)
		}
		entries.Weight = 3
	}

	if h.mirrored() {
		b.Mirror(true)
		defer b.Mirror(false)
	}
	sum, err := delimited.ReadEdges(ctx, b, name, entries, delimited.Options{})
	if err == nil && sum.Edges != h.entries {
		err = at(h.sizeLine, rows.Fault("if the file is whole and holds one matrix, correct the size line",
			"the size line gives %d entries, but the file has %d", h.entries, sum.Edges))
	}
	if fault := new(input.Error); errors.As(err, &fault) {
		fault.Guessed = h.describe()
	}
	if err != nil {
		return delimited.Summary{}, err
	}

	sum.Guessed = h.describe()
	switch lower, upper := seen.lower.Load(), seen.upper.Load(); {
	case h.bannerLine == 0 && lower != upper && !b.Rules().Undirected:
		sum.Warnings = append(sum.Warnings, at(h.sizeLine, errors.New("no banner says whether the matrix is symmetric, and it has only one triangle; "+
			"each entry was read as one directed edge; give --undirected, or add a banner")).Error())
	case h.mirrored() && lower && upper:
		sum.Warnings = append(sum.Warnings, at(h.bannerLine, errors.New("the matrix was mirrored, but has entries in both triangles; "+
			`if it lists each edge in both directions, write "general" in the banner`)).Error())
	}
	// Only now has the file shown that it holds what it claims.
	return sum, addNodes(ctx, b.NewBatch(), h.nodes)
}

func checkOptions(name string, o delimited.Options) error {
	if o.Weight != "" && !slices.Contains([]string{"3", "value", "weight"}, strings.ToLower(o.Weight)) {
		return rows.BadOption(name, "give --weight value", "--weight %s: a Matrix Market file has one column of values", input.Quote(o.Weight))
	}
	return rows.RefuseLayout(name, "a Matrix Market file", o.Source, o.Target, o.Delimiter, o.Header != delimited.HeaderGuess)
}

func (h header) checkWeights() error {
	switch {
	case h.field == "complex":
		return rows.Fault("leave out --weight", "complex values cannot be weights")
	case h.symmetry == "skew-symmetric":
		return rows.Fault("leave out --weight", "%w: in a skew-symmetric matrix, each value or its mirror image is negative", graph.ErrWeight)
	}
	return nil
}

// triangles notes on which sides of the diagonal the entries lie.
type triangles struct {
	nodes        int64
	lower, upper atomic.Bool
}

// check has no branch that depends on a sound entry: it collects sign bits.
func (t *triangles) check(ends []int64) error {
	var lower, upper int64
	for ; len(ends) >= 2; ends = ends[2:] {
		row, column := ends[0], ends[1]
		if uint64(row-1) >= uint64(t.nodes) || uint64(column-1) >= uint64(t.nodes) {
			return t.outside(row, column)
		}
		lower, upper = lower|(column-row), upper|(row-column)
	}
	if lower < 0 && !t.lower.Load() {
		t.lower.Store(true)
	}
	if upper < 0 && !t.upper.Load() {
		t.upper.Store(true)
	}
	return nil
}

func (t *triangles) outside(row, column int64) error {
	fix := "correct the entry or the size line"
	if min(row, column) == 0 {
		fix = "count rows and columns from 1, not from 0"
	}
	return rows.Fault(fix, "the entry at row %d, column %d lies outside the %d by %[3]d matrix", row, column, t.nodes)
}

func addNodes(ctx context.Context, batch *graph.Batch, nodes int64) error {
	ids := make([]int64, 0, 4096)
	for id := int64(1); id <= nodes && ctx.Err() == nil; ids = ids[:0] {
		for ; id <= nodes && len(ids) < cap(ids); id++ {
			ids = append(ids, id)
		}
		batch.AddNodeIDs(ids)
	}
	return ctx.Err()
}
