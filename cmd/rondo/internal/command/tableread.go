package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	pagetable "github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
)

// A cellQuery is what table get and table scan have in common.
type cellQuery struct {
	pagetable.Query
	raw bool
}

const cellsHelp = `The result has the columns url, column, date and value. With --versions, a cell
with no value says that its column is gone from that date on. The families are
anchor, contents, links, meta and rank; contents is read only if it is named.`

func (q *cellQuery) addFlags(flags *pflag.FlagSet) {
	flags.StringSliceVar(&q.Columns, "columns", nil, "read this `LIST` of columns and families, such as meta:title,links (default all but contents)")
	flags.IntVar(&q.Versions, "versions", 1, "read up to `N` versions of each column, the latest first")
	flags.Var(flagvalue.Date(&q.At, true), "at", "read no cell from after this `DATE`, such as 2026-05-15")
	flags.Var(flagvalue.Date(&q.Since, false), "since", "read no cell from before this `DATE`")
}

func (q *cellQuery) check(call *app.Call) error {
	switch {
	case q.Versions < 1:
		return app.Usagef("--versions must be at least 1")
	case !q.At.IsZero() && q.Since.After(q.At):
		return app.Usagef("--since is later than --at")
	case call.Given("columns") && len(q.Columns) == 0:
		return app.Usagef("--columns is empty; leave it out for all columns")
	}
	known := []string{"anchor", "contents", "links", "rank", "meta", "meta:", "meta:canonical", "meta:digest", "meta:location", "meta:status", "meta:title"}
	for i, column := range q.Columns {
		if q.Columns[i] = strings.TrimSpace(column); slices.Contains(known, strings.ToLower(q.Columns[i])) {
			q.Columns[i] = strings.ToLower(q.Columns[i])
		} else if !strings.HasPrefix(q.Columns[i], "anchor:") && !strings.HasPrefix(q.Columns[i], "links:") {
			call.Warnf("%s is no column of a crawl's, which are %s", input.Quote(column), strings.Join(slices.Delete(slices.Clone(known), 4, 6), ", "))
		}
	}
	q.NoContents = q.Columns == nil
	return nil
}

func tableGetCommand() app.Command {
	q := new(cellQuery)
	return app.Command{
		Usage: "get TABLE URL...", Summary: "Read the cells of a page", Help: cellsHelp,
		Examples: `  rondo table get pages https://example.org/a --versions 3
  rondo table get pages https://example.org/a --columns contents --at 2026-05-15 --raw -o a.html`,
		Uses: app.Output,
		Flags: func(flags *pflag.FlagSet) {
			q.addFlags(flags)
			flags.BoolVar(&q.raw, "raw", false, "write the value of one cell as it is, and nothing else")
		},
		Run: q.get,
	}
}

func (q *cellQuery) get(ctx context.Context, call *app.Call) error {
	if len(call.Args) < 2 {
		return app.Usagef("give the table's folder, and then a URL")
	} else if err := seam.Of(call).CheckTable(call.Flag("output")); err != nil && !q.raw {
		return err
	} else if err := q.check(call); err != nil {
		return err
	}
	return withTable(call, pagetable.Read, func(t *pagetable.Table) error {
		rows, missing, err := findRows(ctx, t, call.Args[1:])
		if err = errors.Join(append(missing, err)...); err != nil {
			return err
		}
		cells := func(yield func(pagetable.Cell, error) bool) {
			for _, row := range rows {
				q.Row = row
				for cell, err := range t.Scan(ctx, q.Query) {
					if !yield(cell, err) {
						return
					}
				}
			}
		}
		if q.raw {
			return writeValue(ctx, call, cells)
		}
		return writeCells(ctx, call, cells)
	})
}

// findRows returns the rows that there are, and for each other URL an error.
func findRows(ctx context.Context, t *pagetable.Table, urls []string) (rows []string, missing []error, _ error) {
	for _, url := range urls {
		found, err := t.Find(ctx, url)
		if rows = append(rows, found...); err != nil {
			return nil, nil, err
		} else if found == nil {
			missing = append(missing, fmt.Errorf("the table has no row %s; give the whole URL as it was crawled, which rondo table scan --domain can show", input.Quote(url)))
		}
	}
	return rows, missing, nil
}

func writeValue(ctx context.Context, call *app.Call, cells iter.Seq2[pagetable.Cell, error]) error {
	var value []byte
	count := 0
	for cell, err := range cells {
		if count++; err != nil {
			return err
		} else if count > 1 {
			return app.Usagef("--raw writes one cell, but there are several; name one with --columns")
		}
		value = cell.Value
	}
	if count == 0 {
		return errors.New("there is no such cell; a page has contents only if it was added with --contents")
	} else if call.OnTerminal() {
		value = []byte(printable.Lines(string(value)) + "\n")
	}
	return call.Write(ctx, func(w io.Writer) error {
		_, err := w.Write(value)
		return err
	})
}

func tableScanCommand() app.Command {
	q := new(cellQuery)
	return app.Command{
		Usage: "scan TABLE", Summary: "Read the cells of many pages, in the order of their reversed hosts", Help: cellsHelp,
		Examples: `  rondo table scan pages --domain example.org --columns meta:title,rank
  rondo table scan pages --prefix https://example.org/blog/ --columns links --versions 9 -o links.parquet`,
		Uses: tableOutput,
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&q.Domain, "domain", "", "read only the pages of this `HOST` and its subdomains")
			flags.StringVar(&q.Prefix, "prefix", "", "read only the URLs that start with this `TEXT`; or the rows, as in org.example/blog")
			q.addFlags(flags)
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if len(call.Args) > 1 {
				return app.Usagef("scan takes only the table; for some of its pages, give --domain or --prefix")
			} else if err := q.check(call); err != nil {
				return err
			}
			return withTable(call, pagetable.Read, func(t *pagetable.Table) error { return writeCells(ctx, call, t.Scan(ctx, q.Query)) })
		},
	}
}

func writeCells(ctx context.Context, call *app.Call, cells iter.Seq2[pagetable.Cell, error]) error {
	const terminalCells = 200
	columns, count := []table.Column{{Name: "url"}, {Name: "column"}, {Name: "date"}, {Name: "value", Optional: true}}, 0
	onTerminal := call.OnTerminal()
	err := call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		var row, url string
		for cell, err := range cells {
			if count++; err != nil || onTerminal && count > terminalCells {
				return err
			} else if cell.Row != row {
				row, url = cell.Row, pagetable.URL(cell.Row)
			}
			rows.String(url)
			rows.String(cell.Column)
			if rows.String(cell.Time.Format(time.RFC3339Nano)); cell.Gone {
				rows.Null()
			} else {
				rows.Text(cell.Value)
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && count == 0 {
		call.Notef("no cell matches")
	} else if onTerminal && count > terminalCells {
		call.Summaryf("these are the first %d cells; for all, give -o FILE", terminalCells)
	}
	return err
}
