package arrow

import (
	"cmp"
	"context"
	"io"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/parallel"
)

// Options overrides what would be guessed. The zero value guesses everything.
type Options struct {
	// Source, Target and Weight are columns, by name or by number from 1.
	// Without Weight, the edges have no weights.
	Source, Target, Weight string
}

// Summary says what ReadEdges made of a file.
type Summary struct {
	Edges   int64
	Guessed string // the columns, in words
}

// ReadEdges adds one edge to b for each row of an IPC file or stream, on b's
// threads. A file is read in place if r is also an [io.ReaderAt] and an
// [io.Seeker], and is otherwise held in memory. Messages call it name. After an
// error, b holds some of the edges and should be dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.Reader, o Options) (Summary, error) {
	if err := columns.Options(o).Validate(); err != nil {
		return Summary{}, err
	}
	summary, err := readEdges(ctx, b, r, columns.Options(o))
	return summary, columns.Locate(name, err)
}

func readEdges(ctx context.Context, b *graph.Builder, r io.Reader, o columns.Options) (Summary, error) {
	s, next, err := open(r)
	if err != nil {
		return Summary{}, err
	}
	table := make([]columns.Column, len(s.fields))
	for i, f := range s.fields {
		table[i] = columns.Column{Name: f.name, Type: f.Type}
	}
	layout, err := columns.OfTyped("Arrow", table, o)
	if err != nil {
		return Summary{}, err
	}
	l := &loader{builder: b, layout: layout, schema: s, workers: make([]worker, parallel.Threads(b.Threads))}
	for more := true; more; {
		// A fault in the rows so far comes before one in the next message.
		more, err = l.gather(ctx, next)
		if err := cmp.Or(l.flush(ctx), err); err != nil {
			return Summary{}, err
		}
	}
	return Summary{Edges: l.rows, Guessed: layout.Guessed}, nil
}

// A loader gathers some messages, unpacks their arrays on all threads, and then
// adds their rows on all threads.
type loader struct {
	builder      *graph.Builder
	layout       *columns.Layout
	schema       *schema
	dictionaries [3]dictionary // for each of the layout's columns
	workers      []worker

	rows  int64
	loads []load
	spans []span
}

type worker struct {
	unpacker
	adder *columns.Adder
}

// A load is an array that is yet to be read.
type load struct {
	array *array
	batch *batch
	place place
}

// A span is some rows of one record.
type span struct {
	arrays     []*array
	above      int64 // rows in earlier records
	first, end int64
}

func (l *loader) gather(ctx context.Context, next source) (more bool, err error) {
	const enoughBytes, enoughMessages = 32 << 20, 4096
	for size, count := int64(0), 0; size < enoughBytes && count < enoughMessages; count++ {
		m, err := next()
		if err = cmp.Or(ctx.Err(), err); m == nil || err != nil {
			return false, err
		}
		switch size += m.batch.body.Size(); m.kind {
		case headerRecord:
			err = l.planRecord(&m.batch)
		case headerDictionary:
			err = l.planDictionary(m)
		default:
			err = columns.Damaged("it has a second schema")
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

func (l *loader) planRecord(b *batch) error {
	if err := b.check(l.schema.end); err != nil {
		return err
	}
	var arrays []*array
	for role, column := range l.layout.Columns {
		f := l.schema.fields[column]
		a := &array{shape: f.shape, length: int(b.rows), dictionary: l.dictionaries[role]}
		arrays, l.loads = append(arrays, a), append(l.loads, load{a, b, f.place})
	}
	l.spans = append(l.spans, span{arrays, l.rows, 0, b.rows})
	l.rows += b.rows
	return nil
}

func (l *loader) planDictionary(m *message) error {
	// One bit turns a record into a dictionary, which must not pass for one that is not wanted.
	if !l.schema.dictionaryIDs[m.dictionaryID] || len(m.batch.nodes) == 0 {
		return columns.Damaged("a dictionary belongs to no column")
	}
	var entries *array
	for role, column := range l.layout.Columns {
		f := l.schema.fields[column]
		if !f.hasDictionary() || f.dictionaryID != m.dictionaryID {
			continue
		}
		if entries == nil || entries.shape != f.entries() {
			entries = &array{shape: f.entries(), length: int(m.batch.rows)}
			if err := m.batch.check(entries.extent()); err != nil {
				return err
			}
			l.loads = append(l.loads, load{entries, &m.batch, place{}})
		}
		if !m.isDelta {
			l.dictionaries[role] = dictionary{}
		}
		l.dictionaries[role] = l.dictionaries[role].with(entries)
	}
	return nil
}

func (l *loader) flush(ctx context.Context) error {
	loads, records := l.loads, l.spans
	l.loads, l.spans = nil, nil
	err := parallel.Each(ctx, len(l.workers), len(loads), func(worker, i int) error {
		return l.workers[worker].load(loads[i].array, loads[i].batch, loads[i].place)
	})
	if err != nil {
		return err
	}
	const spanRows = 1 << 15
	var spans []span
	for _, record := range records {
		for first := int64(0); first < record.end; first += spanRows {
			spans = append(spans, span{record.arrays, record.above, first, min(first+spanRows, record.end)})
		}
	}
	return parallel.Each(ctx, len(l.workers), len(spans), func(worker, i int) error {
		w, s := &l.workers[worker], spans[i]
		if w.adder == nil {
			w.adder = l.layout.NewAdder(l.builder.NewBatch())
		}
		return w.adder.Add(ctx, s.above+s.first, s.above+s.end, cursorsAt(s.arrays, int(s.first)))
	})
}
