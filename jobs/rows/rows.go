package rows

import (
	"context"
	"fmt"

	"github.com/rondo/rondo/datasets/records"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// Options settle what would be guessed about text. The zero value guesses everything.
type Options = records.Options

// A Place is the file and the row that a record came from.
type Place = records.Place

// NoHeader is the Header, in [Options], of a file whose every line is a row.
const NoHeader = records.NoHeader

// Of returns the rows of delimited text, Parquet and Arrow, in files, folders
// of parts or standard input ("-"). T is a struct, and is safe to keep. A row
// that cannot be a T is a bad record, which an executor may skip.
func Of[T any](o Options, paths ...string) iterate.Source[Place, T] {
	return source[T]{records.Of[T](o, paths...)}
}

type source[T any] struct{ table *records.Table[T] }

func (s source[T]) Splits(ctx context.Context) (splits []iterate.Split[Place, T], err error) {
	pieces, err := s.table.Splits(ctx)
	for _, piece := range pieces {
		read := func(ctx context.Context, feed *iterate.Feed[Place, T]) error {
			var current Place
			feed.Where = func() string { return fmt.Sprintf("%s:%d", current.File, current.Row) }
			return piece.Read(input.Within(ctx, feed), feed.Advance, func(at Place, record T, bad error) error {
				if current = at; bad != nil {
					return feed.Bad(bad)
				}
				return feed.Put(at, record)
			})
		}
		splits = append(splits, iterate.Split[Place, T]{Name: piece.Name, Bytes: piece.Bytes, Read: read})
	}
	return splits, err
}
