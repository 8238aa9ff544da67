package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// tableResults has the runs of each command by its name, and the microseconds of each read.
type tableResults struct {
	Runs     map[string][]cost `json:"runs"`
	Get      []float64         `json:"get_microseconds"`
	BareRead []float64         `json:"bare_read_microseconds"`
	// These are on disk.
	CrawlBytes int64 `json:"crawl_bytes"`
	TableBytes int64 `json:"table_bytes"`

	names []string
}

const (
	linksRun, addRun, addMoreRun   = "`links` of the crawl", "`table add` of the crawl", "`table add` of 1% more"
	rankCrawlRun, rankTableRun     = "`pagerank` of the crawl", "`pagerank` of the table"
	addSmallRun, getRun, getSmall  = "`table add` of that 1% to a new table", "`table get`", "`table get` in that small table"
	scanRun, scanSmallRun, rankRun = "`table scan` of all titles", "`table scan` in the small table", "`table rank`"
)

// tableSuite times a page table beside its crawl, and beside bare Pebble.
func tableSuite(ctx context.Context, w *workspace) (results, error) {
	crawl, err := w.prepareWeb(ctx, 0, w.pages)
	if err != nil {
		return nil, err
	}
	more, err := w.prepareWeb(ctx, w.pages, w.pages/100)
	if err != nil {
		return nil, err
	}
	r, large, small := &tableResults{Runs: map[string][]cost{}}, filepath.Join(w.scratch, "large"), filepath.Join(w.scratch, "small")
	outputs, page := map[string]string{}, webPage(w.pages).String()
	run := func(name string, args ...string) turn {
		r.names = append(r.names, name)
		return turn{name, func() error {
			spent, output, err := runAndRead(ctx, w.scratch, append([]string{w.rondo}, append(args, "--threads", strconv.Itoa(w.threads))...), digest)
			r.Runs[name], outputs[name] = append(r.Runs[name], spent), output
			return err
		}}
	}
	err = alternate(w.runs, []turn{
		{"starting afresh", func() (err error) {
			if r.CrawlBytes, err = warm(crawl); err == nil {
				err = os.RemoveAll(large)
			}
			if err == nil {
				err = os.RemoveAll(small)
			}
			return err
		}},
		run(linksRun, "links", crawl), run(addRun, "table", "add", large, crawl),
		run(rankCrawlRun, "pagerank", crawl, topRanks), run(rankTableRun, "pagerank", large, topRanks),
		{"comparing the ranks", func() (err error) {
			if r.TableBytes, err = warm(large); outputs[rankCrawlRun] != outputs[rankTableRun] {
				return fmt.Errorf("the crawl gives %s, and the table %s", outputs[rankCrawlRun], outputs[rankTableRun])
			}
			return err
		}},
		run(addMoreRun, "table", "add", large, more), run(addSmallRun, "table", "add", small, more),
		run(getRun, "table", "get", large, page), run(getSmall, "table", "get", small, page),
		run(scanRun, "table", "scan", large, "--columns=meta:title"), run(scanSmallRun, "table", "scan", small, "--columns=meta:title"),
		run(rankRun, "table", "rank", large),
	})
	// These come last, since they make this process large.
	for i := 0; i < max(w.runs, 5) && err == nil; i++ {
		err = r.timeReads(ctx, large, w.pages)
	}
	return r, err
}

func (r *tableResults) tables() []*table {
	runs := newTable("Command", "Whole process, s", "Peak memory, MiB")
	for _, name := range r.names {
		runs.row(name, wallTime(r.Runs[name]), peakMemory(r.Runs[name]))
	}
	same := func(x float64) float64 { return x }
	get, bare := spreadOf(r.Get, same), spreadOf(r.BareRead, same)
	others := newTable("The crawl, MB", "The table, MB", "A get, µs", "A bare read, µs")
	others.row(r.CrawlBytes/1e6, r.TableBytes/1e6, get, bare)

	goals, over := newTargets(), func(a, b string) float64 { return wallTime(r.Runs[a]).median / wallTime(r.Runs[b]).median }
	goals.atMost("The crawl", "`add` over `links`", over(addRun, linksRun), 3)
	goals.atLeast("The crawl", "Ranking it over ranking the table", over(rankCrawlRun, rankTableRun), 3)
	goals.atMost("1% more", "Its `add` over the first, in %", 100*over(addMoreRun, addRun), 5)
	goals.atMost("The table", "A get over a bare read", get.median/bare.median, 3)
	return []*table{runs, others, goals.table}
}
