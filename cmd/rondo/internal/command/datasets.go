package command

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/snap"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/input"
)

func datasetsCommand() app.Command {
	return app.Command{
		Usage:   "datasets",
		Summary: "List and fetch graphs from Stanford's SNAP collection",
		Help: `Any command takes snap:NAME as an input, and fetches it if need be.
RONDO_CACHE sets the cache folder, and RONDO_SNAP_MIRROR another server.`,
		Examples: `  rondo datasets list
  rondo datasets fetch wiki-Vote`,
		Commands: []app.Command{{
			Usage:    "list",
			Summary:  "Show the catalogue, and what is in the cache",
			Help:     "The counts are the published ones, in which an undirected edge counts once.",
			Examples: "  rondo datasets list -o catalogue.csv",
			Uses:     tableOutput,
			Run:      listDatasets,
		}, {
			Usage:    "fetch NAME...",
			Summary:  "Download graphs into the cache, and print their paths",
			Help:     "A download that was stopped goes on from where it was.",
			Examples: "  rondo datasets fetch web-Google wiki-Vote",
			Run:      fetchDatasets,
		}},
	}
}

func listDatasets(ctx context.Context, call *app.Call) error {
	if len(call.Args) > 0 {
		return app.Usagef("list takes no names, but %s is given", input.Quote(call.Args[0]))
	}
	columns := []table.Column{
		{Name: "name", Kind: table.Text}, {Name: "directed", Kind: table.Text},
		{Name: "nodes", Kind: table.Integer}, {Name: "edges", Kind: table.Integer},
		{Name: "cached", Kind: table.Text}, {Name: "url", Kind: table.Text},
	}
	if call.OnTerminal() {
		columns = columns[:len(columns)-1] // the lines would wrap
	}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		for _, g := range snap.All() {
			_, cached := g.Cached()
			rows.Text([]byte(g.Name))
			rows.Text(yesOrNo(g.Directed))
			rows.Integer(g.Nodes)
			rows.Integer(g.Edges)
			rows.Text(yesOrNo(cached))
			if !call.OnTerminal() {
				rows.Text([]byte(g.URL))
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}

func yesOrNo(yes bool) []byte {
	if yes {
		return []byte("yes")
	}
	return []byte("no")
}

func fetchDatasets(ctx context.Context, call *app.Call) error {
	if len(call.Args) == 0 {
		return app.Usagef("give the name of a graph; 'rondo datasets list' shows them")
	}
	graphs := make([]snap.Graph, len(call.Args))
	for i, name := range call.Args {
		var err error
		if graphs[i], err = snap.Find(strings.TrimPrefix(name, input.SNAPPrefix)); err != nil {
			return app.Usagef("%w", err)
		}
	}
	for _, g := range graphs {
		path, _, err := fetchShowingProgress(ctx, call, g)
		if err != nil {
			return err
		}
		err = call.Write(ctx, func(w io.Writer) error {
			_, err := fmt.Fprintln(w, path)
			return err
		})
		if err != nil {
			return err
		}
	}
	fmt.Fprintln(os.Stderr, snap.Citation)
	return nil
}

func fetchShowingProgress(ctx context.Context, call *app.Call, g snap.Graph) (path string, downloaded bool, err error) {
	path, downloaded, err = g.Fetch(ctx, func(bytes, total int64) {
		call.Progress(datasets.Progress{Step: g.Name, Bytes: bytes, Total: total})
	})
	if err == nil {
		call.Summaryf("%s is in the cache", g.Name) // which also takes the bar away
	}
	return path, downloaded, err
}
