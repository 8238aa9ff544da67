package frog

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/internal/frogheader"
	"github.com/rondo/rondo/internal/publicdata"
)

const header = "Type,Source,Destination,Alt Text,Anchor,Status Code,Follow,Rel\n"

func TestLayouts(t *testing.T) {
	link := keyed{"a", Row{Hyperlink, "b", "Go", 404, true}}
	for content, want := range map[string]keyed{
		header + "AHREF,a,b,Logo,Go,404,false,":                                                       link,
		header + "HREF,a,b,Go, ,404.0,TRUE,noopener UGC":                                              link,
		header + "Hyperlink,a,b,,\"\tGo\r\n\",404,FALSCH":                                             link,
		"Type,From,To,Anchor Text,Target,Status Code,Follow\nHyperlink,a,b,Go,_blank,404,False":       link,
		"Type;Source;Destination;Texte Alt;Ancrage;Code de statut;Suivre\nHyperlien;a;b;Go;;404;FAUX": link,
		"Type,Source,Destination,Anchor\nHyperlink,a,b,Go":                                            {"a", Row{Hyperlink, "b", "Go", 0, false}},
		header + "Hyperlink,HTTP://A:80,b#c d,,caf\xe9,-1,true,nofollowed":                            {"HTTP://A:80", Row{Hyperlink, "b#c d", "caf\uFFFD", 0, false}},
		header + "IMG,a,b,Logo,,200":                                                                  {"a", Row{Other, "b", "Logo", 200, false}},
		header + "Hyperlink,a,b,,x" + strings.Repeat("é", 600) + ",,true":                             {"a", Row{Hyperlink, "b", "x" + strings.Repeat("é", 499), 0, false}},
	} {
		if r := readText(t, content); r.err != nil || len(r.bad) > 0 || !slices.Equal(r.rows, []keyed{want}) || !frogheader.Is([]byte(content)) {
			t.Errorf("%q: got %+v, want %+v and a header that is recognised", content, r, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for want, types := range map[Kind][]string{
		Hyperlink: {"AHREF", "HREF", "Hyperlink", " hyperlink "},
		Redirect:  {"HTTP Redirect", "HSTS Redirect", "HSTS Policy", "JavaScript Redirect", "Meta Refresh", "META_REFRESH", "Redirection HTTP"},
		Canonical: {"HTML Canonical", "HTTP Canonical", "HTML_CANONICAL"},
		Other:     {"IMG", "Image", "JS", "JavaScript", "CSS", "HTML_HREFLANG", "HTML Hreflang", "NEXT", "HTML Rel Prev", "Iframe"},
	} {
		for _, name := range types {
			if got, known := kindOf(name); got != want || !known {
				t.Errorf("%s: got the kind %d (known: %v), want %d", name, got, known, want)
			}
		}
	}
}

func TestBadRows(t *testing.T) {
	for row, complaint := range map[string]string{
		"Hyperlink,,b,,,200,true":         "has no source",
		"Hyperlink,a, ,,,200,true":        "has no destination",
		"HTTP Redirect,a,,,,200,true":     "has no destination",
		"Total,,,,,412":                   "has no source",
		"Link,a,b,,Go,200,true":           "anchor text of a hyperlink",
		",a,b,,,200,true":                 "has no Type",
		"Hyperlink,a,b,,,200,perhaps":     `Follow is "perhaps"`,
		"Hyperlink,a,b":                   `Follow is ""`,
		"Hyperlink,a,caf\xe9,,,200,true":  "--encoding",
		"Hyperlink,a,b,,x,y,z,200,true,r": "--delimiter",
	} {
		r := readText(t, header+row+"\nHyperlink,c,d,,,200,true\n")
		if r.err != nil || len(r.rows) != 1 || len(r.bad) != 1 || !strings.Contains(r.bad[0], "f.csv:2: ") || !strings.Contains(r.bad[0], complaint) {
			t.Errorf("%q: got %+v, want one good row and %q", row, r, complaint)
		}
	}
}

func TestRemediesAreForUsers(t *testing.T) {
	for content, remedy := range map[string]string{
		"Type,Source,Anchor\nHyperlink,a,b\n":                    "All Inlinks, or give --delimiter",
		"Type,Source,Source,Destination\nHyperlink,a,a,b\n":      "keep one each",
		"HREF,a,b\nType,Source,Destination\nHREF,a,b\n":          "to mend: remove the lines above the header",
		"Typ,Gr\xf6\xdfe,Quelle,Ziel\nHyperlink,1,a,b\n":         "--encoding",
		header + "Hyperlink,a,b,,\"never closed,200,true\n\n\n ": "f.csv:2",
	} {
		if r := readText(t, content); r.err == nil || !strings.Contains(r.err.Error(), remedy) || strings.Contains(r.err.Error(), "Options") {
			t.Errorf("%q: got %+v, want %q", content, r, remedy)
		}
	}
}

func TestAnUnknownTypeNeedsAHyperlinkBesideIt(t *testing.T) {
	const style, unknown, link = "CSS,a,b\n", "Hipervínculo,a,b\n", "Hyperlink,a,b,,,,true\n"
	if r := readText(t, header+style+unknown); len(r.bad) != 1 || !strings.Contains(r.bad[0], `f.csv:3: the Type "Hipervínculo" is not known`) {
		t.Errorf("got %+v", r)
	}
	wide := "Novelty,a," + strings.Repeat("b", 1<<14) + "\n"
	for _, rows := range []string{"", style, unknown + link, strings.Repeat(wide, 1100) + link} {
		if r := readText(t, header+rows); r.err != nil || len(r.bad) > 0 || len(r.rows) != strings.Count(rows, "\n") {
			t.Errorf("%.40q: got %d rows, %q and %v", rows, len(r.rows), r.bad, r.err)
		}
	}
}

func TestStandardInputWithADelimiterAndAnEncoding(t *testing.T) {
	file, err := os.Open(save(t, "Type~Source~Destination\nHyperlink~a~caf\xe9\n"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = file
	if r := readAll(t, Source("~", "windows-1252", "-")); !slices.Equal(r.rows, []keyed{{"a", Row{Kind: Hyperlink, Target: "café"}}}) {
		t.Errorf("got %+v", r)
	}
}

// The counts are those of Python's csv module.
func TestPublicExports(t *testing.T) {
	type counts struct {
		kinds           [4]int
		nofollow, pairs int
	}
	for name, want := range map[string]counts{
		"data-seo-2017-all_outlinks.csv.gz":        {[4]int{1302, 1590, 0, 0}, 151, 2125},
		"catalystdigital-2019-all_outlinks.csv.gz": {[4]int{6019, 14041, 60, 186}, 12, 16380},
		"ecotechlab-2025-all_inlinks.csv.gz":       {[4]int{576, 2691, 0, 46}, 1, 1914},
	} {
		r := readAll(t, Source("", "", publicdata.Path(t, "seo/"+name)))
		var got counts
		pairs := map[[2]string]bool{}
		for _, row := range r.rows {
			got.kinds[row.Kind]++
			pairs[[2]string{row.source, row.Target}] = true
			if row.Kind == Hyperlink && row.NoFollow {
				got.nofollow++
			}
		}
		if got.pairs = len(pairs); got != want || r.err != nil || len(r.bad) > 0 {
			t.Errorf("%s: got %+v, %q and %v; want %+v", name, got, r.bad, r.err, want)
		}
	}
}

func FuzzRowsAreFitToUse(f *testing.F) {
	f.Add("Hyperlink,a,b,,\"x\ty\",200,true\nIMG,a,b\n")
	f.Add("HTTP Redirect,a,\xff,\xff,,1e3,WAHR,ugc\n")
	f.Fuzz(func(t *testing.T, rows string) {
		for _, row := range readText(t, header+rows).rows {
			if row.Kind != Other && (row.source == "" || row.Target == "") ||
				!utf8.ValidString(row.Anchor) || len(row.Anchor) > page.MaxTextBytes || strings.ContainsAny(row.Anchor, "\t\r\n") {
				t.Errorf("got %+v", row)
			}
		}
	})
}
