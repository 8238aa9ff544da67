package arrow

import (
	"errors"
	"strconv"

	"github.com/apache/arrow/go/v15/arrow"

	"github.com/rondo/rondo/datasets/internal/arrowfile"
	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/graph"
)

// AddRecord adds one edge to b for each row of a record, and keeps nothing of
// it. Like b's own Add methods, it is for one goroutine. After an error, b
// holds some of the edges and should be dropped.
func AddRecord(b *graph.Builder, record arrow.Record, o Options) error {
	if err := columns.Options(o).Validate(); err != nil {
		return err
	}
	if record == nil {
		return errors.New("the Arrow record is nil")
	}
	err := arrowfile.ReadRecord(record, columns.Edges(columns.Options(o), 1, func() columns.Sink {
		// A Batch holds megabytes until the graph is built, too much for each of many small records.
		if record.NumRows() >= 1<<16 {
			return b.NewBatch()
		}
		return byName{b}
	}))
	return columns.Locate("the Arrow record", err)
}

// byName adds through the Builder's own methods.
type byName struct{ b *graph.Builder }

func (n byName) Add(source, target []byte) { n.b.Add(string(source), string(target)) }

func (n byName) AddWeighted(source, target []byte, weight float64) {
	n.b.AddWeighted(string(source), string(target), weight)
}

func (n byName) AddIDs(ends []int64, weights []float64) {
	var source, target [20]byte
	for i := range len(ends) / 2 {
		from, to := strconv.AppendInt(source[:0], ends[2*i], 10), strconv.AppendInt(target[:0], ends[2*i+1], 10)
		if weights != nil {
			n.AddWeighted(from, to, weights[i])
		} else {
			n.Add(from, to)
		}
	}
}
