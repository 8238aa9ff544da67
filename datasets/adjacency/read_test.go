package adjacency

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/datasets/internal/rows/readtest"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

func TestMain(m *testing.M) {
	readtest.FixSeed()
	m.Run()
}

var (
	reader = readtest.Reader(Read)
	plain  = delimited.Options{}
)

func TestPublicLists(t *testing.T) {
	for file, want := range map[string][2]int{
		"bfs/dir-input": {10, 17}, "cdlp/dir-input": {8, 18}, "lcc/dir-input": {10, 17}, "pr/dir-input": {50, 246}, "wcc/dir-input": {8, 10},
		"example/example-directed-input": {10, 17}, "example/example-undirected-input": {9, 24},
	} {
		t.Run(file, func(t *testing.T) {
			reader.File(t, publicdata.Path(t, "graphalytics/"+file), plain).Counts(t, want[0], int64(want[1])).Warns(t)
		})
	}
	edges := readtest.Reader(delimited.ReadEdges).File(t, publicdata.Path(t, "graphalytics/example/example-directed.e"), plain)
	reader.File(t, publicdata.Path(t, "graphalytics/example/example-directed-input"), plain).Has(t, edges.Parts()...)
}

func TestOneGraphInManyForms(t *testing.T) {
	for _, text := range []string{
		"a b c\nb a\nd\n",
		"#write.py -v\n# GMT Mon Jan  5 10:00:00 2026\n# \na b c # two links\nb a\nd\n",
		"\uFEFF% title\r\n\r\n  a  b   c \r\n# note\r\nb a\r\nd",
		"a\tb\tc\nb\ta\t\nd\t\t\n",
		"a,b,c\n,,\nb,a,\nd,,\n",
		"sep=;\n\"a\";\"b\";\"c\"\nb; a\nd\n",
		"Node,Links\na, b, c\nb, a\nd\n",
		"a: b c\nb: a\nd:\n",
		"a : b, c\nb : a\nd\n",
		"a:b,c\nb:a\nd:\n",
		"a -> b c\nb -> a\nd ->\n",
		"a\tb,c\nb\ta\nd\t\n",
		"a\tb c\nb\ta\nd\n",
		"a b,c\nb a\nd\n",
	} {
		t.Run(text, func(t *testing.T) {
			reader.Text(t, text, plain).Has(t, "a>b", "a>c", "b>a", "d").Warns(t)
			numbers := strings.NewReplacer("a", "1", "b", "2", "c", "3", "\nd", "\n4").Replace(text)
			reader.Text(t, numbers, plain).Has(t, "1>2", "1>3", "2>1", "4").Warns(t)
		})
	}
}

func TestNamesAreKept(t *testing.T) {
	for text, want := range map[string]string{
		"7 007 7\n8 7\n9\n":                                 "7>007|7>7|8>7|9",
		"1 2\t3\n2\t1 3\n":                                  "1>2|1>3|2>1|2>3",
		"go #rust\n#rust %41\n":                             "go>#rust|#rust>%41",
		"New York\tBoston\nBoston\tNew York\n":              "New York>Boston|Boston>New York",
		"New York,Boston\nBoston,New York\n":                "New York>Boston|Boston>New York",
		"New York: Boston, Salem\nBoston: Salem\n":          "New York>Boston|New York>Salem|Boston>Salem",
		"a\tParis, Texas\tb\n":                              "a>Paris, Texas|a>b",
		"a,\"b,\"\"c\"\"\"\n":                               `a>b,"c"`,
		"\"Al\"_Y b\n":                                      `"Al"_Y>b`,
		"a b Washington,_D.C.\nb x\n":                       "a>b|a>Washington,_D.C.|b>x",
		"http://a http://b?x,y http://a\nhttp://c http://d": "http://a>http://a|http://a>http://b?x,y|http://c>http://d",
		"http://a: http://b\n":                              "http://a>http://b",
		"a,b\tc,d\nd,a\ne,a\n":                              "a>b\tc|a>d|d>a|e>a",
		"a,x\nb,y\nc d,x\n":                                 "a>x|b>y|c d>x",
		"a,\nb,\n":                                          "a|b",
		"user:1 a\nuser:2 b\n":                              "user:1>a|user:2>b",
		"a Category:x\nb Category:y\n":                      "a>Category:x|b>Category:y",
		"a\tAlien: Covenant\tb\nb\tBlade: Trinity":          "a>Alien: Covenant|a>b|b>Blade: Trinity",
	} {
		t.Run(text, func(t *testing.T) { reader.Text(t, text, plain).Has(t, strings.Split(want, "|")...).Warns(t) })
	}
}

func TestDoubtsAndTheirRemedies(t *testing.T) {
	const doubtful = "a\tx,y\n"
	reader.Text(t, doubtful, plain).Has(t, "a>x", "a>y").Warns(t, "--delimiter settles it")
	reader.Text(t, doubtful, delimited.Options{Delimiter: "comma"}).Has(t, "a>x", "a>y").Warns(t)
	reader.Text(t, doubtful, delimited.Options{Delimiter: "tab"}).Has(t, "a>x,y").Warns(t)
	reader.Text(t, "a x,y\n", plain).Warns(t, "--delimiter settles it")
	reader.Text(t, "a|b c|d\n", delimited.Options{Delimiter: "|"}).Has(t, "a>b c", "a>d").Warns(t)
	reader.Text(t, "1 2 0.5\n2 1 0.25\n", plain).Warns(t, `"0.25" was read as a node`)
	reader.Text(t, "Roads\n1 2\n2 1\n", plain).Warns(t, `"Roads" was read as a node`)
	reader.Text(t, "Roads\n1 2\n", delimited.Options{Header: delimited.HeaderYes}).Has(t, "1>2").Warns(t)
	reader.Text(t, "Site map\n\na,b\nb,a\n", plain).Warns(t, `f:1: "Site map" was read as a node`)
	reader.Text(t, "Friends\na b\nb a\n", plain).Warns(t, `f:1: "Friends" was read as a node`)
	reader.Text(t, "My friends\na b\nb a\n", plain).Warns(t, `f:1: "My friends" was read as a node`)
	reader.Text(t, "Friends\na b\n", delimited.Options{Header: delimited.HeaderNo}).Warns(t)
	reader.Text(t, "c\na b c\n", plain).Warns(t)
	reader.Text(t, "a b\nc d\ne f\n", plain).Warns(t)
	reader.Text(t, "from to\n", delimited.Options{Header: delimited.HeaderNo}).Has(t, "from>to").Warns(t)
	reader.Text(t, "#go c\nc d\n", plain).Has(t, "c>d").Warns(t, `f:1: "#go c" was skipped`)
	reader.Text(t, "\"#go\" c\n", plain).Has(t, "#go>c").Warns(t)
}

func TestListsWithoutTheirNodes(t *testing.T) {
	const successors = "5\n1 2\n2 3 4\n1 3\n1 4\n2 0\n"
	reader.Text(t, successors, plain).Warns(t, "f:1: 3 of the first 6 lines start with the same node")
	reader.Text(t, successors, delimited.Options{Delimiter: "space"}).Warns(t)
	reader.Text(t, "1 2\n1 3\n1 4\n1 5\n", plain).Warns(t)
}

func TestFaults(t *testing.T) {
	reader.Text(t, "a: b\nb: a\nc a\n", plain).Fails(t, 3, `no ":" after its node`, "read as: adjacency lists")
	reader.Text(t, "a,b\n,c\n", plain).Fails(t, 2, "no node before")
	reader.Text(t, "a,b\nb,\"c\n", plain).Fails(t, 2, "not closed")
	reader.Text(t, "1 2\n2 \x00\n", plain).Fails(t, 2, "NUL")
	reader.Text(t, "1\t[2, 3]\n2\t[1]\n", plain).Fails(t, 1, "no weights or brackets")
	reader.Text(t, "1 2:5 3:1\n2 1:4\n", plain).Fails(t, 1, `"2:5"`)
	reader.Text(t, strings.Repeat("1 2\n", 200_000)+"2 3,4\n", plain).Fails(t, 200_001, `"3,4"`)
	reader.Text(t, "a \x81\n", delimited.Options{Encoding: "shift_jis"}).Fails(t, 1, "not valid in its encoding")
	for _, o := range []delimited.Options{{Source: "1"}, {Target: "2"}, {Weight: "3"}, {Delimiter: "x"}} {
		if got := reader.Text(t, "1 2\n", o); !errors.Is(got.Err, rows.ErrOption) {
			t.Errorf("%+v: %v", o, got.Err)
		}
	}
}

func TestLongLines(t *testing.T) {
	const targets, limit = 500_000, 3 << 20
	limited := readtest.Reader(func(ctx context.Context, b *graph.Builder, name string, r io.Reader, o delimited.Options) (delimited.Summary, error) {
		return read(ctx, b, name, r, o, limit)
	})
	long := "1:" + strings.Repeat("123456,", targets)
	reader.Text(t, long+"\n2:1\n"+long, plain).Counts(t, 3, 2*targets+1).Warns(t)
	limited.Text(t, "2:1,1\r\n"+long[:limit]+"\r\n2:1\r\n", plain).Warns(t)
	limited.Text(t, "2:1,1\r\n"+long[:limit+1]+"\r\n2:1\r\n", plain).Fails(t, 2, "limit of 3 MiB")
}

func TestAnyGraphComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{`0|[1-9][0-9]{0,20}`, `[A-Zé][A-Z0-9._/]{0,4}`}).Draw(t, "names")
		names := rapid.SliceOfNDistinct(rapid.StringMatching(name), 2, 12, rapid.ID).Draw(t, "nodes")
		gap := rapid.SampledFrom([]string{" ", "\t", ",", ", ", ";"}).Draw(t, "gap")
		mark := rapid.SampledFrom([]string{gap, ": ", " -> ", "\t"}).Draw(t, "mark")
		var text string
		var want, linked []string
		for _, node := range names {
			targets := rapid.SliceOfN(rapid.SampledFrom(names), 0, 5).Draw(t, "targets")
			text += node + mark + strings.Join(targets, gap) + rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "line end")
			for _, target := range targets {
				want, linked = append(want, node+">"+target), append(linked, node, target)
			}
		}
		want = append(want, slices.DeleteFunc(names, func(node string) bool { return slices.Contains(linked, node) })...)
		t.Logf("%q", text)
		reader.Text(t, text, delimited.Options{Header: delimited.HeaderNo}).Has(t, want...).Warns(t) // a first node may look like a title
	})
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"1 2 3\n4\n", "a: b, \"c\"\r\n# d\n", "#x\n1\t2,007\n", "a -> b # c", "sep=|\na|b"} {
		f.Add(text, "")
		f.Add(text, "tab")
	}
	f.Fuzz(func(t *testing.T, text, delimiter string) {
		got := reader.Text(t, text, delimited.Options{Delimiter: delimiter})
		if got.Failed(t) {
			return
		}
		if _, empty := got.Graph.Find(""); empty || got.Graph.Edges() != got.Edges {
			t.Fatalf("%q from %+v", got.Parts(), got.Summary)
		}
	})
}

// BenchmarkRead runs on one thread, and includes the builder's batches.
func BenchmarkRead(b *testing.B) {
	const nodes, degree = 1 << 18, 16
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for node := range nodes {
		text = fmt.Append(text, node)
		for range degree {
			text = fmt.Append(text, " ", random.IntN(5e6))
		}
		text = append(text, '\n')
	}
	for b.Loop() {
		builder := graph.NewBuilder(graph.Rules{})
		builder.Threads = 1
		if _, err := Read(b.Context(), builder, "f", bytes.NewReader(text), plain); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(nodes*degree), "ns/edge")
}
