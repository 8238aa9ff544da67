package delimited

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/seam"
)

// This file lends the fast path to Matrix Market, KONECT and Graphalytics.

func readNumbered(ctx context.Context, b *graph.Builder, text *rows.Numbered) (Summary, error) {
	l := &layout{delimiter: rows.Blanks, target: 1, weight: text.Weight - 1, ragged: text.Ragged}
	text.SkipLines(func(line []byte, _ int64) bool { return line[0] == '%' || line[0] == '#' })
	for i, row := range text.Sample(l.dialect()) {
		if i == 0 {
			l.first, l.width = row, len(row.Fields)
		}
		l.notation.Observe(row.Field(l.weight))
	}
	watch := new(firstRowWatch)
	parsers := make([]*parser, parallel.Threads(b.Threads))
	for i := range parsers {
		parsers[i] = &parser{layout: l, gap: l.firstGap(), batch: b.NewBatch(), watch: watch, numbered: text}
	}
	err := text.Scan(ctx, len(parsers), l.dialect(), func(worker int, s *rows.Scanner) error {
		return parsers[worker].parseBlock(s)
	})
	if err != nil {
		return Summary{}, err
	}
	sum := summarise(text.Reader, l, parsers, watch)
	sum.hidden = seam.Hide(forDatasets{Undirected: text.Undirected})
	return sum, nil
}

func (p *parser) parseNumbered(s *rows.Scanner) error {
	fields := s.Fields
	if bytes.HasPrefix(fields[0], []byte("%")) || bytes.HasPrefix(fields[0], []byte("#")) {
		p.skipped++
		return nil
	}
	row := rows.Row{Fields: fields}
	source, sourceOK := rows.ParseInteger(row.Field(0))
	target, targetOK := rows.ParseInteger(row.Field(1))
	switch {
	case !sourceOK || !targetOK:
		return rows.Fault("if the file is not cut short, part the numbers with spaces or tabs, and start a comment with %",
			"%s does not start with two 64-bit integers", input.Quote(s.Text()))
	case !p.fits(len(fields), rows.Filled(fields)):
		return rows.Fault("if the file is not cut short, give each line the same columns",
			"%s has %d fields, but the lines above have %d", input.Quote(s.Text()), len(fields), p.width)
	case p.weight >= len(fields):
		return rows.Fault("leave out --weight", "%s has no weight in column %d", input.Quote(s.Text()), p.weight+1)
	}
	var weight float64
	if p.weight >= 0 {
		var err error
		if weight, err = p.parseWeight(withoutFortranExponent(fields[p.weight])); errors.Is(err, graph.ErrWeight) {
			return &input.Error{Err: err, Fix: "leave out --weight, and every edge counts the same"}
		} else if err != nil {
			return err
		}
	}
	p.addIDs(source, target, weight)
	if p.numbered.Check == nil {
		return nil
	}
	return p.numbered.Check(p.ends[len(p.ends)-2:])
}

// withoutFortranExponent turns 1.5D+02 into 1.5e+02.
func withoutFortranExponent(field []byte) []byte {
	at := max(bytes.IndexByte(field, 'D'), bytes.IndexByte(field, 'd'))
	if at < 0 {
		return field
	}
	plain := bytes.Clone(field)
	if plain[at] = 'e'; !rows.IsNumber(plain) {
		return field
	}
	return plain
}

// findRefused reads lines of the fast path again, to stop at the one that fails the check.
func (p *parser) findRefused(s *rows.Scanner) error {
	var err error
	for err == nil && s.Next() {
		err = p.parseNumbered(s)
	}
	return err
}

func (p *parser) addPrefixed() {
	var space [2][32]byte
	name := func(edge, end int) []byte {
		return strconv.AppendInt(append(space[end][:0], p.numbered.Prefixes[end]...), p.ends[2*edge+end], 10)
	}
	for edge := range len(p.ends) / 2 {
		if p.weight >= 0 {
			p.batch.AddWeighted(name(edge, 0), name(edge, 1), p.weights[edge])
		} else {
			p.batch.Add(name(edge, 0), name(edge, 1))
		}
	}
}
