package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheCrawlHasMovedAndDuplicatePages(t *testing.T) {
	site := fstest.MapFS{
		"d/a b.html": {Data: []byte(`<html><HEAD><title>A</title><link rel="canonical" href="https://origin.test/" /></head><header>`)},
		"d/a.css":    {Data: []byte("not a page")},
	}
	var warc bytes.Buffer
	if err := writeCrawl(t.Context(), &warc, site, 0, 100_000); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	members := 0
	for ; warc.Len() > 0; members++ {
		member, err := gzip.NewReader(&warc)
		if err != nil {
			t.Fatal(err)
		}
		member.Multistream(false)
		if _, err := io.Copy(&text, member); err != nil {
			t.Fatal(err)
		}
	}
	pages := regexp.MustCompile(`(?s)response\r\nWARC-Record-ID.*?URI: (\S+).*?HTTP/1.1 (\d+).*?\r\n\r\n(.*?)\r\n\r\n`).FindAllStringSubmatch(text.String(), -1)
	var htmlBytes, moved, duplicates int
	for _, page := range pages {
		url, status, body := page[1], page[2], page[3]
		switch htmlBytes += len(body); {
		case status == "301":
			moved++
		case !strings.HasSuffix(body, `a%20b.html"></head><header>`) || strings.Count(body, "canonical") != 1:
			t.Fatalf("%s is %q", url, body)
		case !strings.Contains(body, url):
			duplicates++
		}
	}
	few := func(n int) bool { return 100*n > len(pages) && 100*n < 5*len(pages) }
	if members != 2*len(pages) || htmlBytes < 100_000 || htmlBytes > 100_200 || !few(moved) || !few(duplicates) {
		t.Errorf("got %d members, %d responses, %d bytes, %d moved and %d duplicates", members, len(pages), htmlBytes, moved, duplicates)
	}
	if err := writeCrawl(t.Context(), io.Discard, fstest.MapFS{"a.css": {}}, 0, 1); err == nil {
		t.Error("a site with no page passes")
	}
}

func TestALinkMatchCountsOnlyEqualPairs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	printing := func(rows string) []string {
		return []string{"sh", "-c", `cat "$0"`, fileOf(t, "source\ttarget\tanchor\n"+rows)}
	}
	m, warc := linkMatch{duel: duel{RondoCommand: printing("a\tb\tx\na\tc\tx\nb\tc\tx\n")}}, fileOf(t, "")
	if err := m.findPlainLinks(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	expect := func(complaint string) {
		t.Helper()
		if err := m.measureOnce(t.Context(), t.TempDir(), warc); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
	for rows, complaint := range map[string]string{
		"a\tb\tx\na\tc\tx\nc\tb\tx\n": "the peer finds 3 links",
		"a\tb\tx\na\tb\tx\nb\tc\tx\n": "the peer finds 3 links",
		"a\tb\n":                      "not a link",
		"":                            "no links",
	} {
		m.PeerCommand = printing(rows)
		expect(complaint)
	}
	m.PeerCommand, m.RondoCommand = printing("b\tc\ty\na\tb\t\na\tc\tz\n"), printing("a\tb\tx\n")
	expect("they leave 1")
	m.RondoCommand = printing("a\tb\tx\na\tc\tx\n")
	if err := m.measureOnce(t.Context(), t.TempDir(), warc); err != nil || len(m.Peer) != 1 || len(m.Rondo) != 1 {
		t.Errorf("got %+v (%v)", m, err)
	}
	m.RondoCommand = printing("a\tb\tx\na\td\tx\n")
	expect("and the next")
}

func TestCrawlReport(t *testing.T) {
	expectRows(t, &linkMatch{150e6, linkSet{Count: 9}, linkSet{Count: 8}, duel{Peer: []cost{{Seconds: 30, PeakBytes: 90 * mib}}, Rondo: []cost{{Seconds: 10, PeakBytes: 320 * mib}}}},
		"| crawl.warc.gz | 150 | html.Parse | 9 | 30.00 (30.00-30.00) | 90 (90-90) |",
		"| crawl.warc.gz | 150 | Rondo | 8 | 10.00 (10.00-10.00) | 320 (320-320) |",
		"| links of crawl.warc.gz in 256 MiB | html.Parse's time over Rondo's | 3.00 | at least 1.5 | yes |",
		"| links of crawl.warc.gz in 256 MiB | Rondo's peak memory over its budget | 1.25 | at most 1 | **no** |",
	)
}
