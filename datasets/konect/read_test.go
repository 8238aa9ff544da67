package konect

import (
	"errors"
	"fmt"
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

func TestPublicFoodWeb(t *testing.T) {
	for _, weight := range []string{"", "weight"} {
		got := reader.File(t, publicdata.Path(t, "matrix/out.foodweb-baydry"), delimited.Options{Weight: weight}).Counts(t, 128, 2137)
		if got.Warns(t); got.Graph.Weighted() != (weight != "") || got.SkippedLines != 2 {
			t.Errorf("--weight %q: weighted is %v, %+v", weight, got.Graph.Weighted(), got.Summary)
		}
	}
}

func TestForms(t *testing.T) {
	for name, c := range map[string]struct{ text, weight, want string }{
		"directed":   {"% asym signed\n1 2 -1\n", "", "1>2"},
		"mirrored":   {"% sym unweighted\n% 2 2 2\n1 2 \n2 2 \n", "", "1>2 2>1 2>2"},
		"two kinds":  {"% bip positive\n% 2 1 2\n1 1 3\n1 2 4\n", "3", "L1>R1=3 R1>L1=3 L1>R2=4 R2>L1=4"},
		"as typed":   {"\uFEFF\r\n%SYM Unweighted\r\n%from a survey\r\n1\t2\r\n% the end\r\n", "", "1>2 2>1"},
		"any blanks": {"% asym positive\n1 2\t1\t99\n3\t4\n", "", "1>2 3>4"},
		"times":      {"% asym positive\n1 2 1 99\n", "4", "1>2=99"},
	} {
		t.Run(name, func(t *testing.T) {
			reader.Text(t, c.text, delimited.Options{Weight: c.weight}).Has(t, strings.Fields(c.want)...).Warns(t)
			if !Recognise([]byte(c.text)) {
				t.Error("not recognised")
			}
		})
	}
}

func TestOtherFilesAreNotRecognised(t *testing.T) {
	for _, text := range []string{"", "1 2\n% sym unweighted\n", "% sym links in a folder\n", "%%MatrixMarket matrix coordinate real symmetric\n"} {
		if Recognise([]byte(text)) {
			t.Errorf("%q was recognised", text)
		}
	}
}

func TestWrongCountIsReported(t *testing.T) {
	reader.Text(t, "% sym unweighted\n% 3 2 2\n1 2\n", plain).Warns(t, "f:2: the header gives 3 edges, but the file has 1")
}

func TestFaults(t *testing.T) {
	reader.Text(t, "1 2\n", plain).Fails(t, 1, "--format edges")
	reader.Text(t, "\n% sym dynamic\n1 2 +1 5\n1 2 -1 6\n", plain).Fails(t, 2, "adding and removing")
	reader.Text(t, "% asym unweighted\n1 2\n3", plain).Fails(t, 3, "cut short", "read as: KONECT, asym")
	reader.Text(t, "% asym unweighted\n1,2\n", plain).Fails(t, 2, "spaces or tabs")
	reader.Text(t, "% asym signed\n% 2 2 2\n1 2 1\n2 1 -1\n", delimited.Options{Weight: "3"}).Fails(t, 4, "negative")
	reader.Text(t, "% asym unweighted\n1 2\n", delimited.Options{Weight: "3"}).Fails(t, 2, "no weight")
	for _, o := range []delimited.Options{{Source: "2"}, {Weight: "2"}, {Header: delimited.HeaderYes}, {Delimiter: "comma"}} {
		if got := reader.Text(t, "% asym unweighted\n", o); !errors.Is(got.Err, rows.ErrOption) {
			t.Errorf("%+v: %v", o, got.Err)
		}
	}
}

func TestMirroringEnds(t *testing.T) {
	readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) {
		defer func() { b.NewBatch().Add([]byte("a"), []byte("b")) }()
		return Read(t.Context(), b, "f", strings.NewReader("% sym unweighted\n1 2\n"), plain)
	}).Has(t, "1>2", "2>1", "a>b")
}

func TestAnyNetworkComesBack(t *testing.T) {
	blanks := rapid.SampledFrom([]string{" ", "\t", "  "})
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]string{"sym", "asym", "bip"}).Draw(t, "kind")
		edges := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, 1<<40), 3, 3), 0, 60).Draw(t, "edges")
		text := fmt.Sprintf("%% %s positive\n%% %d 9 9\n", kind, len(edges))
		var want []string
		for _, e := range edges {
			rest := rapid.SampledFrom([]string{"", " ", "\t1200000000", "\r"}).Draw(t, "rest")
			text += fmt.Sprint(e[0], blanks.Draw(t, "gap"), e[1], blanks.Draw(t, "gap"), e[2], rest, "\n")
			source, target := fmt.Sprint(e[0]), fmt.Sprint(e[1])
			if kind == "bip" {
				source, target = "L"+source, "R"+target
			}
			want = append(want, fmt.Sprint(source, ">", target, "=", float64(e[2])))
			if kind != "asym" && source != target {
				want = append(want, fmt.Sprint(target, ">", source, "=", float64(e[2])))
			}
		}
		reader.Text(t, text, delimited.Options{Weight: "3"}).Has(t, want...).Warns(t)
	})
}

func FuzzRead(f *testing.F) {
	f.Add("% bip positive\n% 30 2 2\n"+strings.Repeat("1 2\t3 4\n", 30), "3")
	f.Add("%sym\r1 1\r%\r2 1", "")
	f.Fuzz(func(t *testing.T, text, weight string) {
		got := reader.Text(t, text, delimited.Options{Weight: weight})
		if !got.Failed(t) && (!Recognise([]byte(text)) || got.Graph.Edges() < got.Edges || got.Graph.Edges() > 2*got.Edges) {
			t.Fatalf("%d edges from %+v", got.Graph.Edges(), got.Summary)
		}
	})
}
