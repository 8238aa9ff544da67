package graphalytics

import (
	"bytes"
	"context"
	"errors"
	"sync/atomic"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/sidefile"
)

// Read adds a graph to b, on b's threads, given the path of its .v or its .e
// file. If progress is not nil, it is told of each further count of stored bytes
// read from either. The summary counts edges as stored, before any mirroring.
//
// o.Weight is a column's number from 3, or the name of an edge property. Of the
// other options only Encoding applies, and the rest are errors. After an error,
// b holds part of the graph and should be dropped.
func Read(ctx context.Context, b *graph.Builder, path string, o delimited.Options, progress func(bytesRead int64)) (delimited.Summary, error) {
	if err := rows.RefuseLayout(path, "a Graphalytics graph", o.Source, o.Target, o.Delimiter, o.Header != delimited.HeaderGuess); err != nil {
		return delimited.Summary{}, err
	}
	vertexPath, edgePath, ok := sidefile.Pair(ctx, path)
	if !ok {
		if _, err := files.Stat(ctx, path); err != nil {
			return delimited.Summary{}, err
		}
		return delimited.Summary{}, &input.Error{File: path, Err: errors.New("this is not one of a pair of files, NAME.v and NAME.e"),
			Fix: "put both in one folder; to read the edges alone, give --format edges"}
	}
	p, err := readProperties(ctx, sidefile.Properties(path))
	if err != nil {
		return delimited.Summary{}, err
	}
	weight, err := p.weightColumn(edgePath, o.Weight)
	if err != nil {
		return delimited.Summary{}, err
	}
	withText := func(path string, read func(*rows.Reader) error) error {
		file, err := input.Open(ctx, path, progress)
		if err != nil {
			return err
		}
		defer file.Close()
		text := rows.NewReader(path, file)
		if err := text.Decode(o.Encoding); err != nil {
			return err
		}
		return read(text)
	}

	var vertices, skipped int64
	err = withText(vertexPath, func(text *rows.Reader) (err error) {
		vertices, skipped, err = readVertices(ctx, b, text)
		return err
	})
	if err != nil {
		return delimited.Summary{}, err
	}
	if p.undirected() {
		b.Mirror(true)
		defer b.Mirror(false)
	}
	var sum delimited.Summary
	err = withText(edgePath, func(text *rows.Reader) (err error) {
		sum, err = delimited.ReadEdges(ctx, b, edgePath, &rows.Numbered{Reader: text, Weight: weight, Undirected: p.undirected()}, delimited.Options{})
		return err
	})
	if err != nil {
		return delimited.Summary{}, err
	}
	sum.SkippedLines += skipped
	sum.Guessed, sum.Warnings = p.describe(), p.warnings(vertices, sum.Edges)
	return sum, nil
}

// readVertices ignores any properties after a vertex.
func readVertices(ctx context.Context, b *graph.Builder, text *rows.Reader) (vertices, skipped int64, err error) {
	type worker struct {
		batch *graph.Batch
		ids   []int64
	}
	workers := make([]worker, parallel.Threads(b.Threads))
	for i := range workers {
		workers[i].batch = b.NewBatch()
	}
	var found, passed atomic.Int64
	err = text.Scan(ctx, len(workers), rows.Dialect{Delimiter: rows.Blanks}, func(worker int, s *rows.Scanner) error {
		ids := workers[worker].ids[:0]
		for s.Next() {
			if id, ok := rows.ParseInteger(s.Fields[0]); ok {
				ids = append(ids, id)
			} else if bytes.IndexAny(s.Fields[0], "#%") == 0 {
				passed.Add(1)
			} else {
				return rows.Fault("put one vertex on each line, with a space before any properties, and start a comment with %",
					"%s does not start with a 64-bit integer", input.Quote(s.Text()))
			}
		}
		workers[worker].batch.AddNodeIDs(ids)
		workers[worker].ids = ids
		found.Add(int64(len(ids)))
		passed.Add(s.Skipped)
		return nil
	})
	return found.Load(), passed.Load(), err
}
