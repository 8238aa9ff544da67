package delimited

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/seam"
)

// Summary says what ReadEdges made of a file.
type Summary struct {
	hidden

	Edges        int64    // rows read as edges
	SkippedLines int64    // comments, empty rows, the title and the header
	Guessed      string   // the delimiter, header and columns, in words
	Warnings     []string // each starts with the file and the line
}

// forDatasets has what package datasets needs of a Summary.
type (
	hidden      = seam.Hidden[forDatasets]
	forDatasets struct{ Undirected bool }
)

// ReadEdges adds one edge to b for each row of r, on b's threads. Messages
// call the file name. After an error, b holds some of the edges and should be
// dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.Reader, o Options) (Summary, error) {
	if numbered, ok := r.(*rows.Numbered); ok {
		return readNumbered(ctx, b, numbered)
	}
	return readEdges(ctx, b, name, r, o, (*parser).parseBlock)
}

func readEdges(ctx context.Context, b *graph.Builder, name string, r io.Reader, o Options,
	parse func(*parser, *rows.Scanner) error,
) (Summary, error) {
	if err := o.Validate(); err != nil {
		return Summary{}, err
	}
	text := rows.NewReader(name, r)
	if err := text.Decode(o.Encoding); err != nil {
		return Summary{}, err
	}
	l, err := guessLayout(text, o)
	if err != nil {
		return Summary{}, err
	}
	watch := watchFirstRow(l, o)
	parsers := make([]*parser, parallel.Threads(b.Threads))
	for i := range parsers {
		parsers[i] = &parser{layout: l, gap: l.firstGap(), batch: b.NewBatch(), watch: watch}
	}
	err = text.Scan(ctx, len(parsers), l.dialect(), func(worker int, s *rows.Scanner) error {
		return parse(parsers[worker], s)
	})
	if fault := new(input.Error); errors.As(err, &fault) && !errors.Is(err, text.Err()) {
		fault.Guessed = l.describe()
		if watch.wasGuessed && fault.Line == text.Lines+1 {
			fault.Fix = strings.TrimPrefix(fault.Fix+`; if this line is a header, give --header yes; if a title, start it with "# "`, "; ")
		}
	}
	if err != nil {
		return Summary{}, err
	}
	return summarise(text, l, parsers, watch), nil
}

func summarise(text *rows.Reader, l *layout, parsers []*parser, watch *firstRowWatch) Summary {
	sum := Summary{SkippedLines: text.Lines, Guessed: l.describe()}
	var headers, padded int64
	for _, p := range parsers {
		sum.Edges += p.edges
		sum.SkippedLines += p.skipped
		headers += p.headersAsEdges
		padded += p.padded
	}
	if watch.wasGuessed && l.matrixEntries > 0 && sum.Edges == l.matrixEntries+1 {
		l.warn(text, text.Lines+1, "%s was read as an edge, but looks like the size line of a Matrix Market file with no banner; if it is, give --format mtx (--header no ends this warning)",
			input.Quote(l.first.Text))
	} else if watch.active() {
		l.warn(text, text.Lines+1, "%s was read as an edge, but neither name appears again; if it is a header, give --header yes (--header no ends this warning)",
			input.Quote(l.first.Text))
	}
	if strays := text.Suspects; strays.Rows > 0 {
		l.warn(text, strays.Line, `%s was read as a name, among names that are integers (rows with such a name: %d); if it is not a node, remove the row or start it with "# "; if it is a number, write it as an integer`,
			input.Quote(strays.Name), strays.Rows)
	}
	if headers > 0 {
		l.warn(text, l.headerLine, "the header comes again further down, where it was read as an edge (%d in all)", headers)
	}
	if padded > 0 {
		l.warn(text, l.headerLine, "under this header, spaces around a name are part of it (rows with any: %d); to drop them, give --delimiter tab", padded)
	}
	sum.Warnings = l.warnings
	return sum
}

// batchEdges is how many edges between ids go to the builder at a time.
const batchEdges = 2048

// parser is one worker's state.
type parser struct {
	*layout
	gap      byte // what the fast path expects between two ids
	batch    *graph.Batch
	watch    *firstRowWatch
	numbered *rows.Numbered // nil unless the format numbers its nodes

	ends     []int64 // source, target, source, target...
	weights  []float64
	respaced [8][]byte

	edges, skipped, headersAsEdges, padded int64
}

// parseBlock lets the fast path take what lines it can, and reads each row
// that stops it in the general way.
func (p *parser) parseBlock(s *rows.Scanner) error {
	p.ends = slices.Grow(p.ends, 2*batchEdges)[: 0 : 2*batchEdges]
	for {
		if cap(p.ends)-len(p.ends) < len(windowEnds{}) {
			p.flush()
		}
		before := len(p.ends)
		if size := p.scanIntegers(s.Rest()); size > 0 {
			if p.numbered != nil && p.numbered.Check != nil && p.numbered.Check(p.ends[before:]) != nil {
				return p.findRefused(s)
			}
			s.Advance(size, (len(p.ends)-before)/2)
			continue
		}
		if !s.Next() {
			break
		}
		if err := p.parseRow(s); err != nil {
			return err
		}
	}
	p.flush()
	p.skipped += s.Skipped
	return nil
}

func (p *parser) parseRow(s *rows.Scanner) error {
	if p.numbered != nil {
		return p.parseNumbered(s)
	}
	fields := s.Fields
	if p.spaced {
		fields = p.respace(fields, s.Text(), p.respaced[:])
	}
	if err := p.check(fields, s); err != nil {
		return err
	}
	if p.repeatsHeader(fields) {
		if p.integers || len(fields) > 2 {
			p.skipped++
			return nil
		}
		p.headersAsEdges++
	}
	var weight float64
	if p.weight >= 0 {
		var err error
		if weight, err = p.parseWeight(trimSpaces(fields[p.weight])); err != nil {
			return err
		}
	}
	source, target := fields[p.source], fields[p.target]
	if p.escaped {
		source, target = rows.Unescape(source), rows.Unescape(target)
	} else if p.verbatim > 0 && len(trimSpaces(source))+len(trimSpaces(target)) < len(source)+len(target) {
		p.padded++
	}
	p.add(s, source, target, weight)
	return nil
}

func (p *parser) add(s *rows.Scanner, source, target []byte, weight float64) {
	if from, to := rows.ParseID(source), rows.ParseID(target); from >= 0 && to >= 0 {
		p.addIDs(from, to, weight)
		return
	}
	p.edges++
	p.noteStray(s, source, target)
	p.watch.seeNames(source, target)
	if p.weight >= 0 {
		p.batch.AddWeighted(source, target, weight)
	} else {
		p.batch.Add(source, target)
	}
}

func (p *parser) addIDs(source, target int64, weight float64) {
	p.ends = append(p.ends, source, target)
	if p.weight >= 0 {
		p.weights = append(p.weights, weight)
	}
}

func (p *parser) flush() {
	if len(p.ends) == 0 {
		return
	}
	p.edges += int64(len(p.ends) / 2)
	p.watch.seeIDs(p.ends)
	if p.numbered != nil && p.numbered.Prefixes != [2]string{} {
		p.addPrefixed()
	} else {
		p.batch.AddIDs(p.ends, p.weights)
	}
	p.ends, p.weights = p.ends[:0], p.weights[:0]
}

// firstRowWatch looks for a second row with either name of the first. Without
// one, the first row is likely to be a header that nothing gave away.
type firstRowWatch struct {
	names  [2][]byte
	ids    [2]int64
	wanted atomic.Int64 // rows yet to be seen

	wasGuessed bool // that the first row is an edge
}

func watchFirstRow(l *layout, o Options) *firstRowWatch {
	w := &firstRowWatch{names: [2][]byte{l.first.Field(l.source), l.first.Field(l.target)}}
	w.ids = [2]int64{rows.ParseID(w.names[0]), rows.ParseID(w.names[1])}
	if w.wasGuessed = o.Header == HeaderGuess && !l.hasHeader() && len(l.first.Fields) > 0; w.wasGuessed {
		w.wanted.Store(2)
	}
	return w
}

func (w *firstRowWatch) active() bool { return w.wanted.Load() > 0 }

func (w *firstRowWatch) seeNames(source, target []byte) {
	if w.active() && slices.ContainsFunc(w.names[:], func(name []byte) bool { return bytes.Equal(name, source) || bytes.Equal(name, target) }) {
		w.wanted.Add(-1)
	}
}

func (w *firstRowWatch) seeIDs(ends []int64) {
	a, b := w.ids[0], w.ids[1]
	for ; len(ends) >= 2 && w.active(); ends = ends[2:] {
		if ends[0] == a || ends[0] == b || ends[1] == a || ends[1] == b {
			w.wanted.Add(-1)
		}
	}
}
