package delimited

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rondo/rondo/graph"
)

const benchLines = 1 << 20

func benchText(format string, ids int64) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for range benchLines {
		text = fmt.Appendf(text, format, random.Int64N(ids), random.Int64N(ids))
	}
	return text
}

// BenchmarkReadEdges runs on one thread, and includes the builder's batches.
func BenchmarkReadEdges(b *testing.B) {
	for _, c := range []struct {
		name, format, weight string
		ids                  int64
	}{
		{"pairs", "%d\t%d\n", "", 5e6},
		{"crlf", "%d %d\r\n", "", 5e6},
		{"sparse", "%d\t%d\n", "", 1e14},
		{"ignored", "%d,%d,4,1289241911\n", "", 5e6},
		{"weighted", "%d\t%d\t0.25\n", "3", 5e6},
		{"quoted", "\"%d\",\"%d\"\n", "", 5e6},
		{"urls", "https://www.example.org/a/rather/long/path/page-%d.html\thttps://www.example.org/a/rather/long/path/page-%d.html\n", "", 1e4},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := benchText(c.format, c.ids)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				builder := graph.NewBuilder(graph.Rules{})
				builder.Threads = 1
				if _, err := ReadEdges(b.Context(), builder, c.name, bytes.NewReader(text), Options{Weight: c.weight}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/benchLines, "ns/line")
		})
	}
}

// BenchmarkScanPairs times the innermost loop alone.
func BenchmarkScanPairs(b *testing.B) {
	for _, ids := range []int64{5e6, 1e14} {
		b.Run(fmt.Sprint(ids), func(b *testing.B) {
			text, ends := benchText("%d\t%d\n", ids), make([]int64, 2*batchEdges)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for rest, size := text, 1; size > 0; rest = rest[size:] {
					size, _ = scanPairs(rest, '\t', ends)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/benchLines, "ns/line")
		})
	}
}
