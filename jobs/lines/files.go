package lines

import (
	"context"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// Files are a source of file names and their lines.
type Files struct {
	paths               []string
	exact, raw, wrapped bool
}

// Of reads files in order. A path may be "-" for standard input, or a folder,
// for the files under it whose names do not start with a dot. Gzip, zstd and
// bzip2 are undone. A line lacks its LF or CRLF, which the last need not have,
// and text that starts with a byte-order mark is turned into UTF-8.
func Of(paths ...string) Files { return Files{paths: paths} }

// Exact leaves byte-order marks and CRs in the lines, as coreutils do.
func (f Files) Exact() Files {
	f.exact = true
	return f
}

// Raw leaves any compression as it is.
func (f Files) Raw() Files {
	f.raw = true
	return f
}

// Wrapped cuts very long lines at ASCII white space, so that a job on words
// can read lines larger than its memory.
func (f Files) Wrapped() Files {
	f.wrapped = true
	return f
}

// Splits implements [iterate.Source].
func (f Files) Splits(ctx context.Context) ([]iterate.Split[string, string], error) {
	return splitsOf(ctx, f, false, func(file string, _ int64) string { return file })
}

// A Place is where a line is.
type Place struct {
	File string
	Line int64 // from 1
}

// Numbered gives each line its Place. Large files are then read twice.
func (f Files) Numbered() iterate.Source[Place, string] { return numbered(f) }

type numbered Files

func (n numbered) Splits(ctx context.Context) ([]iterate.Split[Place, string], error) {
	return splitsOf(ctx, Files(n), true, func(file string, line int64) Place { return Place{file, line} })
}

func splitsOf[K any](ctx context.Context, f Files, numbers bool, keyOf func(file string, line int64) K) ([]iterate.Split[K, string], error) {
	groups, err := f.plan(ctx)
	splits := make([]iterate.Split[K, string], len(groups))
	for i, g := range groups {
		read := func(ctx context.Context, feed *iterate.Feed[K, string]) error {
			r := &reader[K]{Files: f, feed: feed, numbers: numbers, keyOf: keyOf}
			for _, p := range g.pieces {
				if err := r.read(ctx, p); err != nil {
					return err
				}
			}
			return nil
		}
		splits[i] = iterate.Split[K, string]{Name: input.NameOf(g.pieces[0].path), Bytes: g.bytes, Read: read}
	}
	return splits, err
}
