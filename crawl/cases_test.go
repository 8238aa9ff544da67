package crawl_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/pagerank"
)

func TestKnownAnswers(t *testing.T) {
	const html, digest = `<a href="x">`, "WARC-Payload-Digest: sha1:37I62BLWPFYKAKPK6B5XXGW7LJPR2KIX\r\n"
	withHeaders := func(path, headers, body string) string {
		return record("response", site+path, 1, "", httpResponse(200, headers, body))
	}
	original := record("response", site+"/d/p", 1, digest, httpResponse(200, "", html))
	for name, c := range map[string]struct {
		records []string
		want    string
	}{
		"a relative link": {[]string{pageAt(site+"/d/p", 1, html)}, "/d/p /d/x"},
		"as a browser":    {[]string{pageAt(site, 1, linksTo("/100%", "/a\nb", "HTTP://B.COM:80", "?q#f", "mailto:x@a.com"))}, "/ /100%, / /?q, / /ab, / http://b.com/"},
		"hidden links": {[]string{pageAt(site, 1, `<noscript><a href=yes></a></noscript><template><a href=no></a></template>
			<!-- <a href=no> --><script>"<a href=no>"</script><map><area href=area></map>`)}, "/ /area, / /yes"},
		"encodings": {[]string{
			withHeaders("/1", "", html), withHeaders("/2", "Transfer-Encoding: chunked\r\n", "5\r\n<a hr\r\n7\r\nef=\"x\">\r\n0\r\n\r\n"),
			withHeaders("/3", "Content-Encoding: gzip\r\n", gzipped(html)), withHeaders("/4", "Transfer-Encoding: chunked\r\n", html),
		}, "/1 /x, /2 /x, /3 /x, /4 /x"},
		"only pages": {[]string{record("response", site, 1, "", httpResponse(404, "", html)), record("resource", site+"/r", 1, "", html)}, ""},
		"robots": {[]string{
			withHeaders("/1", "X-Robots-Tag: noindex, NOFOLLOW\r\n", html), withHeaders("/2", "X-Robots-Tag: otherbot: noindex, nofollow\r\n", html),
			withHeaders("/3", "X-Robots-Tag: unavailable_after: Friday, 25-Jun-30 15:00:00 PST, none\r\n", html),
			pageAt(site+"/4", 1, `<meta name=robots content=none>`+html), pageAt(site+"/5", 1, `<a rel="ugc me" href=y><a rel=Sponsored href=z>`),
		}, "/2 /x"},
		"a canonical in a header": {[]string{withHeaders("/1", `Link: </2>; rel=next, </c>; rel="canonical"`+"\r\n", html)}, "/c /x"},
		"an index that redirects": {[]string{pageAt(site+"/d/", 1, linksTo("x", "index.html")), redirectAt(site+"/d/index.html", 2, "./")}, "/d/ /d/x"},
		"a canonical that redirects back": {[]string{
			pageAt(site+"/p", 1, canonical("/p/")), redirectAt(site+"/p/", 1, "/p"), pageAt(site, 1, linksTo("/p/")),
		}, "/ /p"},
		"a revisit elsewhere": {[]string{record("revisit", site+"/e/q", 2, digest, ""), original}, "/d/p /d/x, /e/q /e/x"},
		"a revisit of an older capture": {[]string{
			original, pageAt(site+"/d/p", 2, linksTo("changed")), record("revisit", site+"/d/p", 3, digest, httpResponse(200, "", "")),
		}, "/d/p /d/x"},
		"a revisit without its original": {[]string{pageAt(site, 1, html), record("revisit", site+"/lost", 2, digest, "")}, "/ /x"},
		"a revisit that was not modified": {[]string{
			original, pageAt(site+"/d/p", 2, linksTo("changed")),
			record("revisit", site+"/d/p", 3, "WARC-Profile: http://netpreserve.org/warc/1.1/revisit/server-not-modified\r\n"+
				"WARC-Refers-To-Date: 2026-01-01T00:00:00Z\r\n", httpResponse(304, "", "")),
		}, "/d/p /d/x"},
		"a revisit with its own redirect": {[]string{
			record("response", site+"/1", 1, digest, httpResponse(302, "Location: /one\r\n", "")),
			record("revisit", site+"/2", 1, digest, httpResponse(302, "Location: /two\r\n", "")), pageAt(site, 1, linksTo("1", "2")),
		}, "/ /one, / /two"},
		"a 304 after an error": {[]string{
			original, record("response", site+"/d/p", 2, "", httpResponse(503, "", "")), record("response", site+"/d/p", 3, "", httpResponse(304, "", "")),
		}, "/d/p /d/x"},
		"a revisit whose digest an error shares": {[]string{
			original, record("response", site+"/q", 2, digest, httpResponse(404, "", html)), record("revisit", site+"/q", 3, digest, httpResponse(200, "", "")),
		}, "/d/p /d/x, /q /x"},
		"a revisit with no headers borrows no redirect": {[]string{
			record("response", site+"/1", 1, digest, httpResponse(302, "Location: /one\r\n", "")),
			record("revisit", site+"/2", 1, digest, ""), pageAt(site, 1, linksTo("2")),
		}, "/ /2"},
		"a revisit that is not HTML": {[]string{original, record("revisit", site+"/q", 2, digest, "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\n")}, "/d/p /d/x"},
		"a stale index":              {[]string{pageAt(site+"/d/index.html", 1, html), redirectAt(site+"/d/", 2, "/new"), pageAt(site, 1, linksTo("d/"))}, "/ /new"},
	} {
		if got := extract(t, crawl.Options{}, writeFile(t.TempDir(), "a.warc", c.records...)).short(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADamagedMemberIsAnErrorOrIsSkipped(t *testing.T) {
	member := func(path string) string { return gzipped(pageAt(site+path, 1, linksTo("x"))) }
	first, damaged := member("/1"), []byte(member("/2"))
	damaged[len(damaged)/2] ^= 0xff
	path := writeFile(t.TempDir(), "a.warc.gz", first, string(damaged), member("/3"))
	if _, err := crawl.Extract(t.Context(), []string{path}, crawl.Options{}); err == nil || !strings.Contains(err.Error(), fmt.Sprint(path, ": offset ", len(first))) {
		t.Error(err)
	}
	got := extract(t, crawl.Options{Executor: iterate.Local{SkipBad: 1, Skipped: func(error) {}}}, path)
	if got.short() != "/1 /x, /3 /x" || got.Records.LeftOut["damaged"] != 1 {
		t.Errorf("%+v", got)
	}
}

func TestRanksWithNoFollow(t *testing.T) {
	path := writeFile(t.TempDir(), "a.warc", pageAt(site+"/a", 1, linksTo("b", "c!")), pageAt(site+"/b", 1, linksTo("a")), pageAt(site+"/c", 1, linksTo("a")))
	for rule, want := range map[crawl.NoFollow][]float64{
		crawl.Drop: {.486486, .463514, .05}, crawl.Evaporate: {.526829, .348537, .124634}, crawl.Follow: {.486486, .256757, .256757},
	} {
		place := 0
		for name, rank := range must(pagerank.Rank(t.Context(), must(crawl.Open(t.Context(), path, crawl.Options{NoFollow: rule})))).Top(3) {
			if math.Abs(rank-want[place]) > 5.1e-7 || name != site+"/"+"abc"[place:place+1] {
				t.Errorf("rule %d: %s has %v, want %v", rule, name, rank, want[place])
			}
			place++
		}
	}
}

func TestNoHostIsLostInFolding(t *testing.T) {
	path := writeFile(t.TempDir(), "a.warc", pageAt(site, 1, linksTo("//WWW.BBC.CO.UK", "//a_b.example.com", "//127.0.0.1:8080", "//localhost", "//co.uk", "//x.github.io")))
	if got := strings.Join(extract(t, crawl.Options{Level: crawl.Domains}, path).nodes, " "); got != "127.0.0.1 a.com bbc.co.uk co.uk example.com github.io localhost" {
		t.Error(got)
	}
}

func TestAHostGraphFoldsToDomains(t *testing.T) {
	dir := t.TempDir()
	vertices := writeFile(dir, "vertices/part-0.txt.gz", gzipped("0\tcom.a\n1\tno.hedmark\n"))
	more := writeFile(dir, "vertices/part-1.txt.gz", gzipped("2\tno.hedmark-trafikk\n3\tno.hedmark.x\n4\torg.alone\n"))
	edges := writeFile(dir, "edges/part-0.txt", "0\t1\n0\t3\n1\t3\n3\t2\n")
	for _, paths := range [][]string{{dir}, {dir + "/edges", dir + "/vertices"}, {vertices, more, edges}} {
		got := extract(t, crawl.Options{Level: crawl.Domains}, paths...)
		if got.short() != "hedmark.no hedmark-trafikk.no, a.com hedmark.no" || strings.Join(got.nodes, " ") != "a.com alone.org hedmark-trafikk.no hedmark.no" {
			t.Errorf("%v: %+v", paths, got)
		}
	}
	if got := extract(t, crawl.Options{Vertices: dir + "/vertices"}, edges); got.short() != "x.hedmark.no hedmark-trafikk.no, a.com hedmark.no, a.com x.hedmark.no, hedmark.no x.hedmark.no" {
		t.Error(got.short())
	}
}

func TestNodesKeepWhatTheCrawlSaysOfThem(t *testing.T) {
	path := writeFile(t.TempDir(), "a.warc",
		pageAt(site, 1, "<title> A\ttab,\na line </title>"+linksTo("gone", "unseen")), pageAt(site+"/copy", 2, canonical("/")+"<title>Copy</title>"),
		record("response", site+"/gone", 1, "", httpResponse(404, "", "<title>Oops</title>")),
		record("response", site+"/unlinked", 1, "", httpResponse(404, "", "")))
	g := must(crawl.Open(t.Context(), path, crawl.Options{}))
	var got []string
	for node := range g.Nodes() {
		got = append(got, fmt.Sprint(g.Name(node)[len(site):], "|", g.Text("title", node), "|", g.Integer("status", node), g.Integer("fetched", node), g.Integer("crawled", node)))
	}
	if got := strings.Join(got, ";"); got != "/|A tab, a line|200 1 1;/gone||404 1 0;/unseen||0 0 0" {
		t.Error(got)
	}
}

func TestLongChainsEndAndLoopsAreReported(t *testing.T) {
	const hops = 100
	records := []string{pageAt(site, 1, linksTo("long0", "into0", "self"))}
	for i := range hops {
		records = append(records, redirectAt(fmt.Sprint(site, "/long", i), 1, fmt.Sprint("long", i+1)))
		records = append(records, redirectAt(fmt.Sprint(site, "/into", i), 1, fmt.Sprint("into", min(i+1, hops-1)-2*(i/(hops-1)))))
	}
	got := extract(t, crawl.Options{}, writeFile(t.TempDir(), "a.warc", append(records, redirectAt(site+"/self", 1, "self"))...))
	if got.short() != "/ /into97, / /long100, / /self" || got.Loops != 4 || got.Redirects != 2*hops-3 || !strings.Contains(got.Warnings[0], "a.com/into97") {
		t.Errorf("%+v", got)
	}
}

func TestPagesPastTheLimitsAreCounted(t *testing.T) {
	bomb := record("response", site+"/bomb", 1, "", httpResponse(200, "Content-Encoding: gzip\r\n", strings.Repeat(gzipped(strings.Repeat("<b>", 1<<20)), 100)))
	longBase := pageAt(site+"/base", 1, `<base href="/`+strings.Repeat("x", 8000)+`/">`+strings.Repeat("<a href=x>", 20_000))
	deep := pageAt(site+"/deep", 1, strings.Repeat("<div><table><svg>", 100_000)+"<p>"+linksTo("x"))
	got := extract(t, crawl.Options{}, writeFile(t.TempDir(), "a.warc", bomb, longBase, deep))
	if got.short() != "/deep /x" || got.Records.LeftOut["too_large"] != 2 || !strings.Contains(got.Warnings[0], "limits on size: 2") {
		t.Errorf("%.500v", got)
	}
}

func TestInputsAndOptionsThatDoNotFitAreRefused(t *testing.T) {
	dir := t.TempDir()
	warc, table := writeFile(dir, "w/a.warc", pageAt(site, 1, "")), writeFile(dir, "edges.txt", "1 2\n")
	writeFile(dir, "site/index.html", "<!doctype html>")
	for want, c := range map[string]struct {
		path string
		o    crawl.Options
	}{
		"with --base-url":         {dir + "/site", crawl.Options{}},
		"whole address":           {dir + "/site", crawl.Options{BaseURL: "example.org"}},
		"only for a folder":       {warc, crawl.Options{BaseURL: site}},
		"do not apply to WARC":    {warc, crawl.Options{Encoding: "latin1"}},
		"in their own direction":  {warc, crawl.Options{NoFollow: crawl.Evaporate, Reverse: true}},
		"needs its edges":         {table, crawl.Options{Format: "hostgraph"}},
		"not known to be a crawl": {table, crawl.Options{}},
	} {
		_, err := crawl.Open(t.Context(), c.path, c.o)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, datasets.ErrOption) == strings.HasPrefix(want, "not known") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
