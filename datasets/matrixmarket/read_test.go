package matrixmarket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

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
	reader          = readtest.Reader(Read)
	plain, weighted = delimited.Options{}, delimited.Options{Weight: "value"}
)

const (
	banner  = "%%MatrixMarket matrix coordinate "
	general = banner + "real general\n"
)

func TestPublicMatrices(t *testing.T) {
	for _, c := range []struct {
		file     string
		nodes    int
		edges    int64
		warnings []string
	}{
		{"karate.mtx", 34, 156, nil},
		{"west0067.mtx", 67, 294, nil},
		{"GD01_b.mtx", 18, 37, nil},
		{"Ragusa16.mtx", 24, 81, nil},
		{"LFAT5.mtx", 14, 46, nil},
		{"web-edu.mtx", 3031, 6474, []string{"only one triangle"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			reader.File(t, publicdata.Path(t, "matrix/"+c.file), plain).Counts(t, c.nodes, c.edges).Warns(t, c.warnings...)
		})
	}
	reader.File(t, publicdata.Path(t, "matrix/LFAT5.mtx"), weighted).Fails(t, 4, "-94.2528 is negative", "leave out --weight")
}

func TestForms(t *testing.T) {
	for name, c := range map[string]struct{ text, weight, want, warning string }{
		"lone nodes":      {general + "4 4 1\n3 1 -5\n", "", "3>1 2 4", ""},
		"no entries":      {general + "2 2 0", "", "1 2", ""},
		"one percent":     {"%MatrixMarket matrix coordinate pattern symmetric \n2 2 2\n2 1\n2 2\n", "", "1>2 2>1 2>2", ""},
		"capitals":        {"%%MATRIXMARKET Matrix COORDINATE Complex Hermitian\n2 2 1\n2 1 1 -1\n", "", "1>2 2>1", ""},
		"skew":            {banner + "real skew-symmetric\n2 2 1\n2 1 -3\n", "", "1>2 2>1", ""},
		"late banner":     {"\n% saved by hand\n% MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "", "1>2 2>1", ""},
		"not a banner":    {"% MatrixMarket file of roads\n2 2 2\n2 1\n1 2\n", "", "1>2 2>1", ""},
		"comments":        {"\uFEFF" + general + "%a\r\n\r\n2 2 2\r\n%b\r\n1 2 1\r\n% c\r\n\r\n2 2 1", "", "1>2 2>2", ""},
		"Fortran":         {general + "   2   2   3\n  01   2  1.5D+02\n   2   1  .5\n 2 2 0\n", "3", "1>2=150 2>1=0.5 2>2=0", ""},
		"mirrored weight": {banner + "integer symmetric\n2 2 2\n2 1 7\n1 1 3\n", "Weight", "1>2=7 2>1=7 1>1=3", ""},
		"no banner":       {"2 2 2\n1 2\n2 2\n", "", "1>2 2>2", "f:1: no banner"},
		"both triangles":  {banner + "pattern symmetric\n2 2 2\n1 2\n2 1\n", "", "1>2 1>2 2>1 2>1", "f:1: the matrix was mirrored"},
	} {
		t.Run(name, func(t *testing.T) {
			got := reader.Text(t, c.text, delimited.Options{Weight: c.weight}).Has(t, strings.Fields(c.want)...)
			got.Warns(t, strings.FieldsFunc(c.warning, func(rune) bool { return false })...)
			if want := !strings.Contains(got.Guessed, "no banner"); Recognise([]byte(c.text)) != want {
				t.Errorf("Recognise is not %v", want)
			}
		})
	}
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct {
		text, weight string
		line         int64
		phrase       string
	}{
		"empty":           {"", "", 0, "ends before the size line"},
		"only a banner":   {general + "% c\n", "", 2, "ends before the size line"},
		"array":           {"%%MatrixMarket matrix array real general\n1 1\n5\n", "", 1, "save it as a sparse matrix"},
		"vector":          {"%%MatrixMarket vector coordinate real general\n3 1\n1 5\n", "", 1, `"vector" where it needs matrix`},
		"short banner":    {banner + "real\n1 1 0\n", "", 1, "four words"},
		"odd symmetry":    {banner + "real symetric\n1 1 0\n", "", 1, `"symetric"`},
		"edge list":       {"1 2\n2 3\n", "", 1, "--format edges"},
		"weighted list":   {"1 2 5\n2 3 1\n", "", 1, "--format edges"},
		"negative size":   {general + "-2 -2 0\n", "", 2, "three whole numbers"},
		"not square":      {general + "2 3 1\n1 3 1\n", "", 2, "2 rows and 3 columns"},
		"too many rows":   {general + "3000000000 3000000000 9000000000\n", "", 2, "at most 2147483647"},
		"billions alone":  {general + "2000000000 2000000000 1\n1 1 1\n", "", 2, "limit of 50000000"},
		"billions absent": {general + "2000000000 2000000000 9223372036854775807\n1 1 1\n", "", 2, "but the file has 1"},
		"extra entry":     {general + "2 2 1\n1 2 1\n2 1 1\n", "", 2, "gives 1 entries, but the file has 2"},
		"outside":         {general + "2 2 2\n1 2 1\n1 3 1\n", "", 4, "outside the 2 by 2"},
		"from zero":       {general + "2 2 1\n0 1 1\n", "", 3, "not from 0"},
		"cut":             {general + "20 20 2\n1 2 1\n1 1", "", 4, "cut short"},
		"words":           {general + "2 2 1\na b 1\n", "", 3, "two 64-bit integers"},
		"binary":          {general + "2 2\x00", "", 2, "NUL"},
		"negative":        {general + "2 2 2\n1 2 1\n2 1 -.5\n", "3", 4, "-0.5 is negative"},
		"not a number":    {general + "2 2 1\n1 2 odd\n", "3", 3, `"odd" is not a number`},
		"NaN":             {general + "2 2 1\n1 2 nan\n", "3", 3, "not a finite number"},
		"pattern":         {banner + "pattern general\n2 2 1\n1 2\n", "3", 3, "no weight in column 3"},
		"complex":         {banner + "complex general\n2 2 1\n1 2 1 1\n", "3", 1, "complex values"},
		"skew":            {banner + "real skew-symmetric\n2 2 1\n2 1 1\n", "3", 1, "negative"},
	} {
		t.Run(name, func(t *testing.T) {
			reader.Text(t, c.text, delimited.Options{Weight: c.weight}).Fails(t, c.line, c.phrase)
		})
	}
}

func TestFirstFaultAmongManyBlocks(t *testing.T) {
	some := strings.Repeat("12 345\n", 100_000)
	reader.Text(t, "400 400 300002\n"+some+"12 401\n"+some+"0 1\n"+some, plain).Fails(t, 100_002, "column 401")
}

func TestFailedRead(t *testing.T) {
	broken := errors.New("broken")
	for _, text := range []string{"", general, general + "2 2 1\n1 2 1\n"} {
		if got := reader.Stream(t, io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)), plain); !errors.Is(got.Err, broken) {
			t.Errorf("after %q: %v", text, got.Err)
		}
	}
}

func TestOptionsThatCannotApply(t *testing.T) {
	for _, o := range []delimited.Options{{Source: "2"}, {Target: "1"}, {Weight: "4"}, {Header: delimited.HeaderNo}, {Delimiter: "tab"}} {
		if got := reader.Text(t, general+"1 1 0\n", o); !errors.Is(got.Err, rows.ErrOption) {
			t.Errorf("%+v: %v", o, got.Err)
		}
	}
}

func TestMillionsOfLoneNodes(t *testing.T) {
	reader.Text(t, general+"3000000 3000000 1\n1 2 1\n", plain).Counts(t, 3_000_000, 1)
}

func TestMirroringIsOnceAndEnds(t *testing.T) {
	for rules, want := range map[graph.Rules]string{{}: "1>2 2>1 1>1 2>3", {Undirected: true}: "1>2 2>1 1>1 2>3 3>2"} {
		readtest.Load(t, rules, func(b *graph.Builder) (delimited.Summary, error) {
			if sum, err := Read(t.Context(), b, "f", strings.NewReader(banner+"pattern symmetric\n2 2 2\n2 1\n1 1\n"), plain); err != nil {
				return sum, err
			}
			return Read(t.Context(), b, "f", strings.NewReader(general+"3 3 1\n2 3 1\n"), plain)
		}).Has(t, strings.Fields(want)...)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, graph.NewBuilder(graph.Rules{}), "f", strings.NewReader("1 1 0\n"), plain); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnyMatrixComesBack(t *testing.T) {
	blanks := rapid.SampledFrom([]string{" ", " ", "\t", "  ", " \t"})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 120).Draw(t, "n")
		symmetry := rapid.SampledFrom([]string{"general", "symmetric"}).Draw(t, "symmetry")
		gap, lineEnd := blanks.Draw(t, "gap"), rapid.SampledFrom([]string{"\n", "\r\n", " \n", "\r"}).Draw(t, "line end")
		entries := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, n), 2, 2), 0, 80).Draw(t, "entries")
		text := fmt.Sprintf("%sreal %s%s%d %[4]d %d%[3]s", banner, symmetry, lineEnd, n, len(entries))
		var want []string
		touched := map[int]bool{}
		for _, e := range entries {
			value := rapid.Float64Range(1e-9, 1e9).Draw(t, "value")
			text += fmt.Sprint(e[0], gap, e[1], blanks.Draw(t, "gap"), value, lineEnd)
			want = append(want, fmt.Sprint(e[0], ">", e[1], "=", value))
			if symmetry == "symmetric" && e[0] != e[1] {
				want = append(want, fmt.Sprint(e[1], ">", e[0], "=", value))
			}
			touched[e[0]], touched[e[1]] = true, true
		}
		for node := 1; node <= n; node++ {
			if !touched[node] {
				want = append(want, fmt.Sprint(node))
			}
		}
		reader.Text(t, text, weighted).Has(t, want...)
	})
}

func FuzzRead(f *testing.F) {
	f.Add(general+"3 3 2\n1 2 0.5\n3 3 1D2\n", true)
	f.Add("%MatrixMarket matrix coordinate pattern symmetric\n% c\n9 9 30\n"+strings.Repeat("2 1\n", 30), false)
	f.Add("2 2 1\r1 2", false)
	f.Fuzz(func(t *testing.T, text string, weigh bool) {
		top := rows.NewReader("f", strings.NewReader(text))
		if err := top.Decode(""); err != nil {
			t.Fatal(err)
		}
		h, _ := readHeader(top)
		if h.nodes > 10_000 && h.nodes < 2*maxUntouched {
			t.Skip("too slow to build")
		}
		got := reader.Text(t, text, map[bool]delimited.Options{true: weighted}[weigh])
		if !got.Failed(t) && (int64(got.Graph.Nodes()) != h.nodes || got.Graph.Edges() < h.entries || got.Graph.Edges() > 2*h.entries) {
			t.Fatalf("%d nodes and %d edges from %+v", got.Graph.Nodes(), got.Graph.Edges(), h)
		}
	})
}

// BenchmarkRead runs on one thread, and includes the builder's batches.
func BenchmarkRead(b *testing.B) {
	const nodes, entries = 1 << 20, 1 << 22
	for name, format := range map[string]string{"pattern": "%d %d\n", "real": "%d %d -1.2500000000000e+00\n"} {
		random := rand.New(rand.NewPCG(1, 2))
		text := fmt.Appendf(nil, "%s%s general\n%d %[3]d %d\n", banner, name, nodes, entries)
		for range entries {
			text = fmt.Appendf(text, format, 1+random.IntN(nodes), 1+random.IntN(nodes))
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				builder := graph.NewBuilder(graph.Rules{})
				builder.Threads = 1
				if _, err := Read(b.Context(), builder, name, bytes.NewReader(text), plain); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/entries, "ns/edge")
		})
	}
}
