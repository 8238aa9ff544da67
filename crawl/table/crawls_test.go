package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

var someURL = rapid.SampledFrom([]string{
	"https://a.org/", "https://a.org/index.html", "https://a.org/d/x", "http://a.org/d/x", "https://www.a.org/", "https://b.org/", "https://c.org/",
})

func drawRecords(t *rapid.T, revisits bool) (all []record) {
	for range rapid.IntRange(1, 10).Draw(t, "records") {
		r := record{url: someURL.Draw(t, "url"), day: rapid.IntRange(1, 4).Draw(t, "day"), status: rapid.SampledFrom([]int{200, 200, 200, 301, 404}).Draw(t, "status")}
		if r.status == 301 {
			r.location = someURL.Draw(t, "location")
		}
		if at := rapid.IntRange(0, 2*len(all)).Draw(t, "original"); revisits && at < len(all) && all[at].original == nil {
			r.original, r.status = new(all[at]), rapid.SampledFrom([]int{0, 200, 304}).Draw(t, "revisit's status")
		}
		for _, tag := range rapid.SliceOfN(rapid.SampledFrom([]string{"<a href=%q>one</a>", "<a href=%q></a>", "<a rel=nofollow href=%q>no</a>", "<link rel=canonical href=%q>"}), 0, 4).Draw(t, "tags") {
			r.html += fmt.Sprintf(tag, rapid.OneOf(someURL, rapid.Just("x")).Draw(t, "href"))
		}
		all = append(all, r)
	}
	return all
}

func drawRules(t *rapid.T) crawl.Options {
	rarely := func(name string) bool { return rapid.IntRange(0, 3).Draw(t, name) == 3 }
	return crawl.Options{
		NoFollow: crawl.NoFollow(rapid.IntRange(0, 2).Draw(t, "nofollow")), Level: crawl.Level(max(0, rapid.IntRange(-3, 2).Draw(t, "level"))),
		IgnoreRedirects: rarely("redirects"), IgnoreCanonicals: rarely("canonicals"), MergeWWW: rarely("www"), KeepIndexHTML: rarely("index"),
		Internal: rarely("internal"), KeepRepeats: rarely("repeats"), KeepSelfLinks: rarely("self"),
	}
}

func describeGraph(g *graph.Graph) string {
	text := fmt.Sprintln(slices.Collect(g.All()))
	for node := range g.Nodes() {
		text += fmt.Sprintln(g.Name(node), g.OutWeight(node), g.Text("title", node), g.Integer("status", node), g.Integer("crawled", node))
	}
	return text
}

func describeLinks(t tester, links *crawl.Links, err error) string {
	t.Helper()
	must(t, err)
	defer links.Close()
	g, err := links.Graph(t.Context())
	must(t, err)
	var all []any
	must(t, links.Each(t.Context(), func(l crawl.Link) error { all = append(all, l); return nil }))
	must(t, links.Flaws(t.Context(), func(f crawl.Flaw) error { all = append(all, f); return nil }))
	return describeGraph(g) + fmt.Sprint(all)
}

func checkAsCrawl(t tester, table *Table, at time.Time, o crawl.Options, paths ...string) {
	t.Helper()
	links, err := crawl.Extract(t.Context(), paths, o)
	want := describeLinks(t, links, err)
	o.BaseURL = ""
	links, err = table.Extract(t.Context(), at, o)
	if got := describeLinks(t, links, err); got != want {
		t.Fatalf("the table has\n%.3000s\nand the crawl\n%.3000s", got, want)
	}
}

func TestCrawlsInAnyOrderGiveOneTableThatRanksAsTheyDo(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		records, whole, pieced := drawRecords(t, true), inMemory(t), inMemory(t)
		path := warcOf(outer, records...)
		added := add(t, whole, path)
		shuffled := rapid.Permutation(append(slices.Clone(records), records[0])).Draw(t, "order")
		for some := range slices.Chunk(shuffled, rapid.IntRange(1, 4).Draw(t, "at once")) {
			add(t, pieced, warcOf(outer, some...))
		}
		if got, want := dump(t, pieced), dump(t, whole); got != want {
			t.Fatalf("piece by piece:\n%s\nat once:\n%s", got, want)
		}
		checkAsCrawl(t, pieced, time.Time{}, drawRules(t), path)

		latest := scanned(t, whole.view, Query{})
		_, err := whole.Prune(t.Context(), Keep{Versions: 1}, nil)
		must(t, err)
		// A revisit that waits may find its original in one that pruning has filled in.
		if left := scanned(t, whole.view, Query{Versions: 9}); added.Waiting == 0 && !slices.Equal(left, latest) {
			t.Fatalf("pruning leaves\n%q\nof the latest\n%q", left, latest)
		}
	})
}

func TestATableAtADateIsTheCrawlUpToThen(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		records, table, until := drawRecords(t, false), inMemory(t), rapid.IntRange(1, 4).Draw(t, "until")
		add(t, table, warcOf(outer, records...))
		path := warcOf(outer, slices.DeleteFunc(records, func(r record) bool { return r.day > until })...)
		checkAsCrawl(t, table, day(until), drawRules(t), path)

		then := inMemory(t)
		add(t, then, path)
		if got, want := scanned(t, table.view, Query{At: day(until)}), scanned(t, then.view, Query{}); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestRealCrawlsRankAsTheyDo(t *testing.T) {
	for _, name := range []string{"warc/iana.warc.gz", "warc/whirlwind.warc.gz", "seo/catalystdigital-2019-all_outlinks.csv.gz", "seo/ecotechlab-2025-all_inlinks.csv.gz", ""} {
		table, path, o := inMemory(t), "../../examples/bakery", crawl.Options{BaseURL: "https://bakery.example/"}
		if name != "" {
			path, o.BaseURL = publicdata.Path(t, name), ""
		}
		_, err := table.Add(t.Context(), []string{path}, AddOptions{Crawl: o, Date: day(1)})
		must(t, err)
		checkAsCrawl(t, table, time.Time{}, o, path)
		o.Internal, o.Undirected = true, true
		checkAsCrawl(t, table, day(1), o, path)
	}
}

func expect(t *testing.T, got []string, want string) {
	t.Helper()
	if strings.Join(got, "\n") != strings.ReplaceAll(want, "\t", "") {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
	}
}

func TestALinkIsGoneFromTheCaptureThatLacksIt(t *testing.T) {
	table := inMemory(t)
	if added := add(t, table, warcOf(t, june...)); added.Captures != 2 || added.Waiting != 1 {
		t.Errorf("got %+v", added)
	}
	add(t, table, warcOf(t, may...))
	expect(t, scanned(t, table.view, Query{Columns: []string{"anchor", "links", "meta:title"}, Versions: 9}), `https://other.example/ anchor:https://example.org/a 20 (gone)
		https://other.example/ anchor:https://example.org/a 1 away
		https://www.example.org/c anchor:https://example.org/a 20 secret words
		https://example.org/a anchor:https://example.org/b 20 back
		https://example.org/a anchor:https://example.org/b 1 back
		https://example.org/a links:https://example.org/b 20 follow
		https://example.org/a links:https://example.org/b 1 follow
		https://example.org/a links:https://other.example/ 20 (gone)
		https://example.org/a links:https://other.example/ 1 nofollow
		https://example.org/a links:https://www.example.org/c 20 follow
		https://example.org/a meta:title 20 New
		https://example.org/a meta:title 1 A
		https://example.org/b anchor:https://example.org/a 20 again
		https://example.org/b anchor:https://example.org/a 1 to b
		https://example.org/b links:https://example.org/a 20 follow
		https://example.org/b links:https://example.org/a 1 follow
		https://example.org/b meta:title 20 B
		https://example.org/b meta:title 1 B`)
	expect(t, scanned(t, table.view, Query{Row: Key(mayB.url), Columns: []string{"contents"}}), "https://example.org/b contents 20 "+mayB.html)
}

func TestRanksAreVersionsThatStartWarm(t *testing.T) {
	table := inMemory(t)
	add(t, table, warcOf(t, slices.Concat(may, june)...))
	rank := func(pages, stored int) (rounds int) {
		g, err := table.Graph(t.Context(), day(pages), crawl.Options{})
		must(t, err)
		ranks, err := table.Rank(t.Context(), g, day(stored), nil)
		must(t, err)
		return ranks.Rounds()
	}
	if cold, warm := rank(20, 20), rank(20, 21); cold < 10 || warm != 1 {
		t.Errorf("%d rounds, and then %d", cold, warm)
	}
	rank(1, 25)
	rank(1, 22)
	rank(20, 24)
	var got []string
	for _, line := range scanned(t, table.view, Query{Domain: "www.example.org", Columns: []string{"rank"}, Versions: 9}) {
		got = append(got, line[len("https://www.example.org/c rank "):][:8])
	}
	// Of a→b, a→c and b→a, c has 0.303191.
	expect(t, got, "25 (gone\n24 0.303\n22 (gone\n21 0.303\n20 0.303")
}
