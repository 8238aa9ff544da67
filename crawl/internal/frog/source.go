// Package frog reads the link exports of Screaming Frog's SEO Spider, as it
// writes them and as spreadsheets save them.
package frog

import (
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/datasets/records"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// Source yields every row of some exports under the URL of its source. A path
// may be "-" for standard input. The delimiter and the encoding may be "".
func Source(delimiter, encoding string, paths ...string) iterate.Source[string, Row] {
	// Old versions leave out the Follow of what is no hyperlink.
	o := records.Options{Delimiter: delimiter, Encoding: encoding, Quoted: true, Ragged: true}
	return source{records.Of[cells](o, paths...)}
}

type source struct{ table *records.Table[cells] }

func (s source) Splits(ctx context.Context) (splits []iterate.Split[string, Row], err error) {
	pieces, err := s.table.Splits(ctx)
	if err != nil {
		return nil, reword(err)
	}
	linking := cutFilesThatLink(ctx, pieces)
	for _, piece := range pieces {
		splits = append(splits, iterate.Split[string, Row]{
			Name: piece.Name, Bytes: piece.Bytes,
			Read: func(ctx context.Context, feed *iterate.Feed[string, Row]) error {
				return read(ctx, piece, linking[piece.Name], feed)
			},
		})
	}
	return splits, ctx.Err()
}

// read refuses a file with an unknown Type and no hyperlink. CSS is CSS in any
// language, so one known Type does not show that the others are no links.
func read(ctx context.Context, piece records.Split[cells], fileLinks bool, feed *iterate.Feed[string, Row]) error {
	var current, unknownAt records.Place
	var unknown string
	var refused error
	feed.Where = func() string { return fmt.Sprintf("%s:%d", current.File, current.Row) }
	err := piece.Read(input.Within(ctx, feed), feed.Advance, func(at records.Place, c cells, bad error) error {
		current = at
		kind, known := kindOf(c.Type)
		fileLinks = fileLinks || kind == Hyperlink
		switch row, err := c.row(kind, known); {
		case bad != nil:
			refused = feed.Bad(reword(bad))
		case err != nil:
			refused = feed.Bad(err)
		default:
			if !known && unknown == "" {
				unknown, unknownAt = c.Type, at
			}
			refused = feed.Put(c.Source, row)
		}
		return refused
	})
	switch {
	case refused != nil:
		return refused
	case err != nil:
		return reword(err)
	case unknown != "" && !fileLinks:
		current = unknownAt
		return feed.Bad(fault(mendType,
			"the Type %s is not known, and no row of the file is a Hyperlink, AHREF or HREF", input.Quote(unknown)))
	}
	return nil
}

var errFound = errors.New("found a hyperlink")

// cutFilesThatLink tells a piece of a large file what the others hold, in case
// the file is sorted by Type. As a rule it reads one row.
func cutFilesThatLink(ctx context.Context, pieces []records.Split[cells]) map[string]bool {
	count := map[string]int{}
	for _, piece := range pieces {
		count[piece.Name]++
	}
	linking := map[string]bool{}
	for _, piece := range pieces {
		if isPipe := piece.Bytes == 0; isPipe || count[piece.Name] == 1 || linking[piece.Name] {
			continue
		}
		// Any fault is met again when the piece is read.
		err := piece.Read(ctx, nil, func(_ records.Place, c cells, _ error) error {
			if kind, _ := kindOf(c.Type); kind == Hyperlink {
				return errFound
			}
			return nil
		})
		linking[piece.Name] = errors.Is(err, errFound)
	}
	return linking
}
