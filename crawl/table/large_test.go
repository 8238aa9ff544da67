package table

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/iterate"
)

func TestAnExportsLongURLIsRanked(t *testing.T) {
	long, export := "https://example.org/"+strings.Repeat("x", 2*mostNameBytes), filepath.Join(t.TempDir(), "all_inlinks.csv")
	const row = "Hyperlink,%s,%s,here,200,true\n"
	must(t, os.WriteFile(export, fmt.Appendf(nil, "Type,Source,Destination,Anchor,Status Code,Follow\n"+row+row, mayB.url, long, long, mayB.url), 0o600))
	table := inMemory(t)
	_, err := table.Add(t.Context(), []string{export}, AddOptions{Date: day(1)})
	must(t, err)
	g, err := table.Graph(t.Context(), time.Time{}, crawl.Options{})
	must(t, err)
	_, err = table.Rank(t.Context(), g, day(2), nil)
	must(t, err)
	expect(t, scanned(t, table.view, Query{Row: Key(long), Columns: []string{"rank"}}), long+" rank 2 0.5")
}

func TestAPagesLinksMayExceedARecord(t *testing.T) {
	const links = 4000
	var html strings.Builder
	for i := range links {
		fmt.Fprintf(&html, "<a href=%d>%d</a>", i, i)
	}
	page := "https://example.org/" + strings.Repeat("folder/", 100) // so the resolved links take 2.9 MB
	table, small := inMemory(t), crawl.Options{Executor: iterate.Local{Memory: 24 << 20}}
	_, err := table.Add(t.Context(), []string{warcOf(t, pageAt(1, page, html.String()))}, AddOptions{Crawl: small})
	must(t, err)
	g, err := table.Graph(t.Context(), time.Time{}, crawl.Options{})
	must(t, err)
	for i := range links {
		if _, found := g.Find(fmt.Sprint(page, i)); !found || g.Edges() != links {
			t.Fatalf("link %d is not among the %d edges", i, g.Edges())
		}
	}
}
