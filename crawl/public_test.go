package crawl_test

import (
	"encoding/csv"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/pagerank"
)

func TestThePublishedRanksOfAnExport(t *testing.T) {
	stem := filepath.Join(publicdata.Dir(t), "seo", "catalystdigital-2019-")
	o := crawl.Options{KeepRepeats: true, KeepSelfLinks: true, IgnoreRedirects: true, IgnoreCanonicals: true}
	g := must(crawl.Open(t.Context(), stem+"all_outlinks.csv.gz", o))
	got := maps.Collect(must(pagerank.Rank(t.Context(), g)).Top(g.Nodes()))
	published := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(stem + "pagerank.csv"))))).ReadAll())[1:]
	distance := 0.0
	for _, row := range published {
		distance += math.Abs(got[row[1]] - must(strconv.ParseFloat(row[2], 64)))
	}
	if g.Nodes() != 766 || g.Edges() != 14_029 || len(published) != 369 || !(distance <= 1e-9) {
		t.Errorf("%d nodes and %d edges are %g from the %d published ranks", g.Nodes(), g.Edges(), distance, len(published))
	}
}

// The counts are from Python's csv module.
func TestEveryExport(t *testing.T) {
	for name, want := range map[string][3]int64{
		"catalystdigital-2019-all_outlinks.csv.gz": {20_306, 14_029, 12},
		"data-seo-2017-all_outlinks.csv.gz":        {2_892, 1_439, 151},
		"ecotechlab-2025-all_inlinks.csv.gz":       {3_313, 2_690, 1},
	} {
		got := extract(t, crawl.Options{KeepRepeats: true, KeepSelfLinks: true}, filepath.Join(publicdata.Dir(t), "seo", name)).Links
		if [3]int64{got.Total, got.Used["ranked"], got.LeftOut["nofollow"]} != want {
			t.Errorf("%s: got %+v, want %v", name, got, want)
		}
	}
}

// The counts are from warcio and html5lib: records, pages, and distinct links between different pages.
func TestEveryWARC(t *testing.T) {
	dir := filepath.Join(publicdata.Dir(t), "warc")
	for names, want := range map[string][3]int64{
		"20130729-heritrix-original.warc.gz":                  {1, 1, 171},
		"20130729-heritrix-revisit-with-http-headers.warc.gz": {1, 0, 0},
		"dupes.warc.gz":                       {25, 1, 1},
		"example-bad-non-chunked.warc.gz":     {6, 1, 1},
		"example-iana.org-chunked.warc":       {3, 1, 24},
		"example-resource.warc.gz":            {3, 0, 0},
		"example-wget-1-14.warc.gz":           {6, 1, 1},
		"example-wget-bad-target-uri.warc.gz": {6, 1, 1},
		"example.warc":                        {6, 1, 1},
		"example.warc.gz":                     {6, 1, 1},
		"iana.warc.gz":                        {343, 16, 2637},
		"whirlwind.warc":                      {4, 1, 154},
		"whirlwind.warc.gz":                   {4, 1, 154},
		"whirlwind.warc.wat.gz":               {2, 0, 0},
		"whirlwind.warc.wet.gz":               {2, 0, 0},
		"iana.warc.gz dupes.warc.gz":          {368, 17, 2638},
		"20130729-heritrix-original.warc.gz 20130729-heritrix-revisit-with-http-headers.warc.gz": {2, 1, 171},
	} {
		var paths []string
		for name := range strings.FieldsSeq(names) {
			paths = append(paths, filepath.Join(dir, name))
		}
		for range 2 {
			got := extract(t, crawl.Options{}, paths...)
			if [3]int64{got.Records.Total, got.Records.Used["pages"], int64(len(got.links))} != want {
				t.Errorf("%s: got %+v, want %v", names, got.Summary, want)
			}
			slices.Reverse(paths)
		}
	}
	if _, err := crawl.Open(t.Context(), filepath.Join(dir, "example-trunc.warc"), crawl.Options{}); err == nil || !strings.Contains(err.Error(), "offset") {
		t.Errorf("a wrong length gave %v", err)
	}
}
