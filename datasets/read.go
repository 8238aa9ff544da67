package datasets

import (
	"context"
	"io"

	"github.com/rondo/rondo/datasets/adjacency"
	"github.com/rondo/rondo/datasets/arrow"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/graphalytics"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/konect"
	"github.com/rondo/rondo/datasets/matrixmarket"
	"github.com/rondo/rondo/datasets/parquet"
	"github.com/rondo/rondo/datasets/webgraph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/seam"
)

// mostWarnedFiles keeps a folder of many parts from flooding the terminal.
const mostWarnedFiles = 10

// read hands one part to the reader for its format.
func (l *loader) read(ctx context.Context, p part) (err error) {
	var read delimited.Summary
	name := p.path
	switch p.format {
	case webGraphFormat:
		if err = l.refuse(p.format, name, "source", "target", "weight", "header", "delimiter"); err == nil {
			err = webgraph.Read(ctx, l.builder, p.path, l.advance)
		}
	case graphalyticsFormat:
		read, err = graphalytics.Read(ctx, l.builder, p.path, l.text(), l.advance)
	default:
		var file *input.File
		if file, err = input.Open(ctx, p.path, l.advance); err != nil {
			return err
		}
		defer file.Close()
		if name = file.Name; p.format == "" {
			p.format, err = l.formatOfFile(file)
		}
		if err == nil {
			read, err = l.readFile(ctx, p, file)
		}
	}
	l.summary.Files = append(l.summary.Files, File{Name: name, Format: string(p.format), Guessed: read.Guessed, Edges: read.Edges})
	l.summary.SkippedLines += read.SkippedLines
	if seam.Of(read).Undirected {
		l.undirectedParts++
	}
	if len(read.Warnings) > 0 {
		if l.warnedFiles++; l.warnedFiles <= mostWarnedFiles {
			l.summary.Warnings = append(l.summary.Warnings, read.Warnings...)
		}
	}
	return err
}

func (l *loader) readFile(ctx context.Context, p part, file *input.File) (delimited.Summary, error) {
	read := delimited.ReadEdges
	switch p.format {
	case adjacencyFormat:
		read = adjacency.Read
	case konectFormat:
		read = konect.Read
	case matrixFormat:
		read = matrixmarket.Read
	case parquetFormat, arrowFormat:
		return l.readColumns(ctx, p, file)
	}
	return read(ctx, l.builder, file.Name, file, l.text())
}

func (l *loader) readColumns(ctx context.Context, p part, file *input.File) (delimited.Summary, error) {
	if err := l.refuse(p.format, file.Name, "header", "delimiter"); err != nil {
		return delimited.Summary{}, err
	}
	o, stream := arrow.Options{Source: l.Source, Target: l.Target, Weight: l.Weight}, io.Reader(file)
	if p.format == parquetFormat || inputs.IsArrowFile(file.Head()) {
		content, done, err := l.random(ctx, p.path, file)
		if err != nil {
			return delimited.Summary{}, err
		}
		defer done()
		if stream = content; p.format == parquetFormat {
			read, err := parquet.ReadEdges(ctx, l.builder, file.Name, content, content.Size(), parquet.Options(o))
			return delimited.Summary{Edges: read.Edges, Guessed: read.Guessed}, err
		}
	}
	read, err := arrow.ReadEdges(ctx, l.builder, file.Name, stream, o)
	return delimited.Summary{Edges: read.Edges, Guessed: read.Guessed}, err
}
