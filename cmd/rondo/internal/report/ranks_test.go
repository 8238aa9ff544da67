package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/pagerank"
)

func pageOf(t *testing.T, g *graph.Graph, links *crawl.Links) ([]byte, *pagerank.Ranks) {
	ranks, err := pagerank.Rank(t.Context(), g)
	must(t, err)
	page, err := OfRanks(t.Context(), Ranking{Inputs: []string{"/secret/<i>.txt"}, Graph: g, Ranks: ranks, Links: links, Damping: 0.85, Bound: "1e-9"})
	must(t, err)
	return page, ranks
}

func pageOfLinks(t *testing.T, ends ...string) []byte {
	b := graph.NewBuilder(graph.Rules{})
	for ; len(ends) > 0; ends = ends[2:] {
		b.Add(ends[0], ends[1])
	}
	g, err := b.Build(t.Context())
	must(t, err)
	page, _ := pageOf(t, g, nil)
	return page
}

// The ranks are .486486, .325676 and .187838, and b gets two thirds of what a gives.
func TestTheTableWorksWithAKeyboard(t *testing.T) {
	b := open(t, pageOfLinks(t, "a", "b", "a", "b", "a", "c", "b", "a", "c", "a"))
	b.shows("#nodes tbody tr", "1 a 48.6% 2 2 | 2 b 32.6% 1 1 | 3 c 18.8% 1 1")
	b.press("#search", strings.Repeat(kb.Tab, 6)+kb.ArrowDown)
	b.shows("#chosen h3, #chosen tr", "b | a 84.6% | random jumps 15.4% | a 85.0% | random jumps 15.0%")
	b.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.shows("#chosen h3, #chosen tr", "a | b 56.9% | c 32.8% | random jumps 10.3% | b 56.7% | c 28.3% | random jumps 15.0%")

	b.press("#nodes th:nth-child(3) button", kb.Enter+kb.Enter)
	b.shows("#nodes tbody th", "c | b | a")
	b.press("#search", "B")
	b.shows("#nodes tbody th, #found", "1 of 3 | b")

	const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
	b.has(isDark, "false")
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark)
	must(t, err)
	b.has(isDark, "true")
	b.fitsAPhone()
}

func TestHostileNamesStayText(t *testing.T) {
	hostile := []string{
		`</script><script>alert(1)</script>`, `<img src=x onerror=alert(1)>`, `"><svg onload=alert(1)>`, "<!--<script>", "{{.}}", "__proto__",
		"javascript:alert(1)", "JaVaScRiPt://example.org/%0aalert(1)", "data:text/html,x", "//example.org/", " https://example.org/", "file:///etc/passwd",
		"https://example.org/\u202egpj.exe", "\xff\x00\u2028", strings.Repeat("w", 5000), `https://example.org/"onfocus="alert(1)`,
	}
	var ends []string
	for i, name := range hostile {
		ends = append(ends, name, hostile[(i+1)%len(hostile)])
	}
	page := pageOfLinks(t, ends...)
	if !strings.Contains(string(page), "&lt;img src=x onerror=alert(1)&gt;") || strings.Contains(string(page), "secret") {
		t.Error("a name is not there as escaped text, or a folder's is")
	}
	b := open(t, page)
	b.has(`[...document.querySelectorAll("#nodes tbody button")].flatMap(button => {
		button.click();
		return [...document.querySelectorAll("main a, img, i, [onload], [onfocus]")].map(e => e.href);
	})`, "https://example.org/%22onfocus=%22alert(1)")
	b.has("document.scripts.length", "2")
	for _, want := range []string{hostile[0], hostile[2], `https://example.org/\u202egpj.exe`, `\xff\x00\u2028`} {
		if !strings.Contains(b.value("document.getElementById('nodes').innerText"), want) {
			t.Errorf("%q is not shown", want)
		}
	}
	b.fitsAPhone()
}

func TestAPageStaysSmallAndSaysWhatItLeavesOut(t *testing.T) {
	var ends []string
	name := func(n int) string { return fmt.Sprint("https://example.org/", n, strings.Repeat("&<", 900)) }
	for hub := range 1200 {
		for spoke := range 12 {
			ends = append(ends, name(2000+hub*12+spoke), name(hub))
		}
	}
	page := string(pageOfLinks(t, ends...))
	if rows := strings.Count(page, `<th scope="row">`); len(page) >= 5e6 || rows < 10 || !strings.Contains(page, fmt.Sprintf("the top %d of 15,600 nodes", rows)) {
		t.Errorf("it has %d bytes and %d rows", len(page), rows)
	}
}

func writeCrawl(t *testing.T, responses ...string) string {
	var warc strings.Builder
	for _, response := range responses {
		url, rest, _ := strings.Cut(response, " ")
		status, body, _ := strings.Cut(rest, " ")
		block := fmt.Sprintf("HTTP/1.1 %s X\r\nContent-Type: text/html\r\nLocation: %s\r\n\r\n%[2]s", status, body)
		fmt.Fprintf(&warc, "WARC/1.1\r\nWARC-Type: response\r\nWARC-Date: 2026-01-01T00:00:00Z\r\nWARC-Target-URI: https://example.org%s\r\n"+
			"Content-Type: application/http\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, len(block), block)
	}
	path := filepath.Join(t.TempDir(), "crawl.warc")
	must(t, os.WriteFile(path, []byte(warc.String()), 0o600))
	return path
}

func TestACrawlShowsWhereItLosesRank(t *testing.T) {
	path := writeCrawl(t,
		`/ 200 <title>&lt;img src=x></title><a href=/old></a><a href=/gone></a><a href=//other.example></a><a rel=nofollow href=/lonely></a>`,
		`/old 301 /docs/a`, `/gone 404 no`,
		`/docs/a 200 <a href=b></a><a href=b rel=nofollow></a><a href=/gone></a>`, `/docs/b 200 <a href=/></a>`, `/lonely 200 <a href=/></a>`)
	for _, internal := range []bool{false, true} {
		links, err := crawl.Extract(t.Context(), []string{path}, crawl.Options{Internal: internal})
		must(t, err)
		defer links.Close()
		g, err := links.Graph(t.Context())
		must(t, err)
		page, ranks := pageOf(t, g, links)
		rank := func(path string) float64 { x, _ := ranks.Of("https://example.org" + path); return x }
		// The home page has four links, of which one or two are left out.
		ranked, leftOut := 0.85*rank("/")/map[bool]float64{false: 3, true: 2}[internal], 0.85*rank("/")/4
		broken, abroad := percent(ranked+0.85*rank("/docs/a")/2), percent(map[bool]float64{false: ranked, true: leftOut}[internal])

		b := open(t, page)
		b.shows(".loss h3", fmt.Sprintf("Broken pages %s | Redirects %s | Nofollow %s | Other sites %s", broken, percent(ranked), percent(leftOut), abroad))
		b.shows(".loss tbody td:first-child", "/gone status 404 on 2 pages, most from / | /old leads to /docs/a on / | /lonely on / | https://other.example/ on /")
		b.shows("#depths tbody tr", fmt.Sprintf("the start 1 %s | 1 click 1 %s | 2 clicks 1 %s | out of reach 1 %s",
			percent(rank("/")), percent(rank("/docs/a")), percent(rank("/docs/b")), percent(rank("/lonely"))))
		b.has(`[...document.querySelectorAll("#sections tbody tr")].map(row => row.innerText.replace(/\s+/g, " ").trim()).sort()`,
			fmt.Sprintf("/ (no folder) 2 %s,/docs/ 2 %s", percent(rank("/")+rank("/lonely")), percent(rank("/docs/a")+rank("/docs/b"))))
		b.shows("#orphans li, #nodes small", "<img src=x> | /lonely")
		b.shows("#found", fmt.Sprint("4 of ", g.Nodes()))
		b.press("#crawled", " ")
		b.shows("#found", fmt.Sprint(g.Nodes(), " of ", g.Nodes()))
		b.fitsAPhone()
	}
}
