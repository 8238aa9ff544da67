package table_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/table"
)

func Example() {
	dir, err := os.MkdirTemp("", "pages")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	pages, err := table.Open(dir, table.Create)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer pages.Close()

	ctx, site := context.Background(), crawl.Options{BaseURL: "https://example.org/"}
	added, err := pages.Add(ctx, []string{"../../examples/site"}, table.AddOptions{Crawl: site, Date: time.Date(2026, 5, 15, 0, 0, 0, 0, time.UTC)})
	fmt.Println(added.Waiting, err)
	for cell, err := range pages.Scan(ctx, table.Query{Row: table.Key("https://example.org/docs/install.html"), Columns: []string{"anchor"}}) {
		fmt.Println(cell.Column, cell.Time.Format(time.DateOnly), string(cell.Value), err)
	}
	// Output:
	// 0 <nil>
	// anchor:https://example.org/docs/index.html 2026-05-15 How to install <nil>
}
