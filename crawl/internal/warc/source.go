// Package warc reads WARC files, and the WAT and WET files that share their form.
package warc

import (
	"context"
	"fmt"
	"io"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/warcfile"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// Recognise says whether head, the start of some decompressed content, is a WARC's.
func Recognise(head []byte) bool { return warcfile.IsRecord(head) }

// Source yields every record of some files, or of standard input for "-".
func Source(paths ...string) fetch.Source { return source{paths, 2 << 20} }

type source struct {
	paths []string
	// Smaller files are grouped, and no file is cut finer.
	leastSplitBytes int64
}

// A large file is cut into about so many pieces, of at most this size.
const (
	piecesPerFile  = 64
	mostPieceBytes = 64 << 20
)

// A piece is all of an input, or the part of a file between two cuts.
type piece struct {
	path           string
	form           form
	size, from, to int64
}

type form uint8

const (
	seekable form = iota
	piped
	// packed is a file in a compression other than gzip.
	packed
)

type (
	split = iterate.Split[string, fetch.Record]
	feed  = iterate.Feed[string, fetch.Record]
)

func (s source) Splits(ctx context.Context) (splits []split, _ error) {
	var groups [][]piece
	room := int64(0) // in the last group
	for _, path := range s.paths {
		pieces, err := s.piecesOf(ctx, path)
		if err != nil {
			return nil, err
		}
		for _, p := range pieces {
			alone := p.form == piped || p.size >= s.leastSplitBytes || len(s.paths) <= input.FewPaths
			if alone || room <= 0 {
				groups, room = append(groups, nil), s.leastSplitBytes
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], p)
			if room -= p.size; alone {
				room = 0
			}
		}
	}
	for _, group := range groups {
		splits = append(splits, splitOf(group))
	}
	return splits, nil
}

func splitOf(pieces []piece) split {
	s := split{Name: input.NameOf(pieces[0].path), Path: pieces[0].path, Read: func(ctx context.Context, feed *feed) error {
		return read(ctx, pieces, feed)
	}}
	if len(pieces) > 1 {
		s.Name = "" // the first file's would be put before the errors of the others
	}
	for _, p := range pieces {
		s.Bytes += p.to - p.from
	}
	return s
}

func (s source) piecesOf(ctx context.Context, path string) (pieces []piece, _ error) {
	if path == "-" {
		return []piece{{path: path, form: piped}}, nil
	}
	info, err := files.Stat(ctx, path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return []piece{{path: path, form: piped}}, nil
	}
	p := piece{path: path, size: info.Size(), to: info.Size()}
	file, err := files.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head, err := io.ReadAll(io.NewSectionReader(file, 0, 32))
	if err != nil {
		return nil, err
	}
	if !warcfile.IsGzip(head) && !Recognise(head) {
		content, err := input.Open(ctx, path, nil)
		if err != nil {
			return nil, err
		}
		defer content.Close()
		if content.Compressed() {
			p.form = packed
		}
	}
	if p.form == packed || p.size < 2*s.leastSplitBytes {
		return []piece{p}, nil
	}
	cuts, err := recordCuts.Of(ctx, path, cutting{p.size, min(max(p.size/piecesPerFile, s.leastSplitBytes), mostPieceBytes)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, p.to = range append(cuts, p.size) {
		pieces = append(pieces, p)
		p.from = p.to
	}
	return pieces, nil
}

type cutting struct{ Size, Step int64 }

var recordCuts = files.NewScan("warc", func(ctx context.Context, path string, c cutting) ([]int64, error) {
	file, err := files.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return warcfile.Cuts(watched{ctx, file, func(int64) {}}, c.Size, c.Step)
})
