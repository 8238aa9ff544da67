//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/output"
)

// The first two are the middles of the paper's rates between continents and within one.
const farRate, nearRate, fastRate = 400_000, 2_000_000, 1_250_000_000

// A siteInput makes one site's, which differs with the seed.
type siteInput func(ctx context.Context, w *workspace, seed uint64) (path string, err error)

func siteCases() []*siteCase {
	count, countRaw, sortRaw := []string{"wordcount"}, []string{"wordcount", "--raw"}, []string{"sort", "--raw"}
	text, noise := generated("prose", writeProse), generated("noise", writeNoise)
	points := generated("points", writePoints)
	return []*siteCase{
		{Name: "Word count of text", Args: count, Rate: farRate, eu: text(16), us: text(16)},
		{Name: "Word count of random bytes", Args: countRaw, Rate: farRate, eu: noise(3), us: noise(3)},
		{Name: "Sort of random bytes", Args: sortRaw, Rate: farRate, eu: noise(3), us: noise(3)},
		{Name: "Text, 2 MB/s", Args: count, Rate: nearRate, eu: text(48), us: text(48)},
		{Name: "Text, fast link", Args: count, Rate: fastRate, eu: text(200), us: text(200)},
		{Name: "Sort, fast link", Args: sortRaw, Rate: fastRate, eu: noise(200), us: noise(200)},
		{Name: "Text, mostly far", Args: count, Rate: farRate, eu: text(16), us: text(1)},
		{Name: "Text, mostly near", Args: count, Rate: farRate, eu: text(1), us: text(200), spare: true},
		{Name: "PageRank of a crawl", Args: []string{"pagerank"}, Rate: farRate, eu: copiedSite, us: copiedSite},
		{Name: "k-means", Args: []string{"kmeans", "-k", "10"}, Rate: farRate, eu: points(20), us: points(20), unmerged: true},
	}
}

func (w *workspace) prepareSiteCases(ctx context.Context) ([]*siteCase, error) {
	cases := slices.DeleteFunc(siteCases(), func(c *siteCase) bool { return !strings.Contains(c.Name, w.only) })
	for _, c := range cases {
		for seed, input := range []siteInput{c.eu, c.us} {
			path, err := input(ctx, w, uint64(seed))
			if err != nil {
				return nil, err
			}
			c.inputs = append(c.inputs, path)
		}
	}
	return cases, nil
}

func generated(kind string, write func(w io.Writer, size int64, seed uint64) error) func(megabytes int64) siteInput {
	return func(megabytes int64) siteInput {
		return func(ctx context.Context, w *workspace, seed uint64) (string, error) {
			return w.ensureInput(fmt.Sprintf("site-%d-%s-%dMB.txt", seed, kind, megabytes), func(path string) error {
				return output.Write(ctx, path, func(out io.Writer) error { return write(out, megabytes*1e6, seed) })
			})
		}
	}
}

func copiedSite(ctx context.Context, w *workspace, seed uint64) (string, error) {
	return w.prepareWARC(ctx, fmt.Sprintf("site-%d-%s", seed, warcInput), int(seed)*1000, 50e6)
}

func writeNoise(w io.Writer, size int64, seed uint64) error {
	_, err := io.CopyN(w, rand.NewChaCha8([32]byte{byte(seed)}), size)
	return err
}

// writePoints has 16 dimensions, around 10 centres on a line.
func writePoints(w io.Writer, size int64, seed uint64) error {
	out, random := bufio.NewWriter(w), rand.New(rand.NewPCG(seed, 0))
	for size > 0 {
		line, centre := out.AvailableBuffer(), float64(random.IntN(10))
		for range 16 {
			line = fmt.Appendf(line, "%.6f ", centre+random.NormFloat64())
		}
		n, err := out.Write(append(line, '\n'))
		if err != nil {
			return err
		}
		size -= int64(n)
	}
	return out.Flush()
}
