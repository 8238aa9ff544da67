package parquet_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/gzip"
	writer "github.com/parquet-go/parquet-go"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/parquet"
	"github.com/rondo/rondo/graph"
)

// BenchmarkRead reads the same edges from Parquet and from gzipped text.
func BenchmarkRead(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := make([]struct{ Source, Target int64 }, 4<<20)
	digits := make([]struct{ Source, Target string }, len(edges))
	var text bytes.Buffer
	packer := gzip.NewWriter(&text)
	for i := range edges {
		edges[i].Source, edges[i].Target = int64(i/10), int64(i/10)+random.Int64N(1000)
		digits[i].Source, digits[i].Target = fmt.Sprint(edges[i].Source), fmt.Sprint(edges[i].Target)
		fmt.Fprintf(packer, "%d\t%d\n", edges[i].Source, edges[i].Target)
	}
	packer.Close()
	snappy, groups := writer.Compression(&writer.Snappy), writer.MaxRowsPerRowGroup(1<<20)
	files := map[string][]byte{
		"integers": write(edges, snappy, groups), "one-group": write(edges, snappy),
		"digits": write(digits, snappy, groups, writer.DefaultEncoding(&writer.Plain)),
	}

	for name, data := range files {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := parquet.ReadEdges(b.Context(), graph.NewBuilder(graph.Rules{}), "f", bytes.NewReader(data), int64(len(data)), parquet.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("gzip", func(b *testing.B) {
		for b.Loop() {
			r, err := gzip.NewReader(bytes.NewReader(text.Bytes()))
			if err == nil {
				_, err = delimited.ReadEdges(b.Context(), graph.NewBuilder(graph.Rules{}), "f", r, delimited.Options{})
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
