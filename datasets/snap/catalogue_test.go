package snap

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/publicdata"
)

func TestTheCatalogueHasThePublishedTable(t *testing.T) {
	text, err := os.ReadFile(publicdata.Path(t, "snap/catalogue.tsv"))
	must(t, err)
	rows := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	if len(rows) != 16 {
		t.Fatalf("the table has %d rows", len(rows))
	}
	for _, want := range rows {
		g := find(t, strings.Fields(want)[0])
		directed := map[bool]string{true: "yes", false: "no"}[g.Directed]
		if got := fmt.Sprintf("%s\t%s\t%d\t%d\t%s", g.Name, directed, g.Nodes, g.Edges, g.URL); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachGraphHasItsOwnNameAndFile(t *testing.T) {
	files := map[string]bool{}
	for _, g := range All() {
		if found := find(t, strings.ToUpper(g.Name)); found != g || files[strings.ToLower(g.fileName())] {
			t.Errorf("%s is taken for another", g.Name)
		}
		files[strings.ToLower(g.fileName())] = true
	}
	for other, name := range map[string]string{"ego-Facebook": "facebook_combined", "soc-pokec-relationships": "soc-Pokec", "wiki-Vote.txt.gz": "wiki-Vote"} {
		if got := find(t, other).Name; got != name {
			t.Errorf("%s finds %s", other, got)
		}
	}
}

func TestAWrongNameGetsAHint(t *testing.T) {
	for name, hint := range map[string]string{
		"orkut":                   "did you mean com-Orkut?",
		"gnutella":                "p2p-Gnutella08 or p2p-Gnutella31?",
		"":                        "rondo datasets list",
		"../x\x1b":                `"../x\x1b"; 'rondo datasets list'`,
		strings.Repeat("w", 1e05): "rondo datasets list",
	} {
		if _, err := Find(name); err == nil || !strings.Contains(err.Error(), hint) {
			t.Errorf("%.20q: got %v, want %s", name, err, hint)
		}
	}
}

func TestASlipOfTheFingerIsForgiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(All()).Draw(t, "graph").Name
		at := rapid.IntRange(0, len(name)-2).Draw(t, "at")
		typed := name[:at] + rapid.SampledFrom([]string{"?", "??"}).Draw(t, "slip") + name[at+rapid.IntRange(0, 2).Draw(t, "lost"):]
		if _, err := Find(typed); err == nil || !strings.Contains(strings.SplitN(err.Error(), ";", 2)[1], name) {
			t.Fatalf("%q: got %v", typed, err)
		}
	})
}

// The counts of rows are those in the files' own headers, or that their users report.
func TestCheck(t *testing.T) {
	for _, c := range []struct {
		name        string
		nodes, rows int64
		want        string
	}{
		{"roadNet-CA", 1965206, 5533214, ""},
		{"roadNet-CA", 1965206, 2766607, "2766607 rows of edges, not 5533214"},
		{"ca-GrQc", 5242, 28980, ""},
		{"ca-GrQc", 5241, 28992, "5241 nodes, not 5242, and 28992 rows of edges, not 28980"},
		{"com-Orkut", 3072441, 117185083, ""},
		{"com-Friendster", 0, 1806067135, ""},
		{"twitter-2010", 41652230, 1468365182, ""},
		{"twitter-2010", 41652230, 1468364884, ""},
		{"wikispeedia", 4600, 119882, ""},
		{"wikispeedia", 4605, 119882, "4605 nodes, not 4604"},
		{"wiki-Vote", 0, 0, "0 rows of edges, not 103689"},
	} {
		if _, got, _ := strings.Cut(find(t, c.name).Check(c.nodes, c.rows), "it has "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
