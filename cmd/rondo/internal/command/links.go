package command

import (
	"context"
	"strconv"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/datasets/table"
)

func linksCommand() app.Command {
	return app.Command{
		Usage:   "links CRAWL...",
		Summary: "Write the links of a crawl, as they would be ranked",
		Help: `CRAWL is WARC or WAT files, a folder of HTML with --base-url, Screaming Frog's
export of links, or Common Crawl's host graph. The result has the columns source,
target, anchor and nofollow. No page is ever fetched.`,
		Examples: `  rondo links crawl.warc.gz -o links.parquet
  rondo links public/ --base-url https://example.org/ --internal`,
		Uses: app.CrawlInput | app.KeyValue | tableOutput | app.Stats,
		Run:  runLinks,
	}
}

func runLinks(ctx context.Context, call *app.Call) error {
	links, err := call.Links(ctx)
	if err != nil {
		return err
	}
	defer links.Close()
	columns := []table.Column{{Name: "source"}, {Name: "target"}, {Name: "anchor"}, {Name: "nofollow"}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		return links.Each(ctx, func(link crawl.Link) error {
			rows.String(link.Source)
			rows.String(link.Target)
			rows.String(link.Anchor)
			rows.String(strconv.FormatBool(link.NoFollow))
			return rows.End()
		})
	})
}
