package delimited

import (
	"testing"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/publicdata"
)

func openPublic(t *testing.T, name string) *input.File {
	t.Helper()
	f, err := input.Open(t.Context(), publicdata.Path(t, name), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

func TestPublicEdgeLists(t *testing.T) {
	const unpublished = -1
	for _, c := range []struct {
		file, weight           string
		nodes, edges, dangling int
	}{
		{"snap/wiki-Vote.txt.gz", "", 7115, 103689, 1005},
		{"snap/p2p-Gnutella08.txt", "", 6301, 20777, 3836},
		{"snap/p2p-Gnutella31.txt.gz", "", 62586, 147892, 46199},
		{"snap/ca-GrQc.txt", "", 5242, 28980, 0},
		{"snap/facebook_combined.txt.gz", "", 4039, 88234, unpublished},
		{"snap/email-Eu-core.txt.gz", "", 1005, 25571, 137},
		{"snap/soc-sign-bitcoinotc.csv.gz", "", 5881, 35592, 1067},
		{"snap/soc-sign-bitcoinotc.csv.gz", "4", 5881, 35592, 1067},
		{"snap/web-Google_10k.txt.gz", "", 10000, 78323, 1235},
		{"snap/wikispeedia-links.tsv.gz", "", 4589, 119879, unpublished},
		{"tables/got-s1-edges.csv", "weight", 126, 549, unpublished},
		{"tables/moreno_blogs.csv", "", 1224, 19025, unpublished},
		{"tables/followers.txt", "", 6, 8, unpublished},
		{"tables/pagerank_data.txt", "", 4, 6, unpublished},
		{"matrix/out.foodweb-baydry", "3", 128, 2137, unpublished},
		{"graphalytics/example/example-directed.e", "3", 10, 17, unpublished},
		{"graphalytics/example/example-undirected.e", "", 9, 12, unpublished},
		{"graphalytics/sssp/dir-input.e", "3", 10, 13, unpublished},
		{"seo/catalystdigital-2019-all_outlinks.csv.gz", "", 1369, 20306, unpublished},
		{"seo/data-seo-2017-all_outlinks.csv.gz", "", 463, 2892, unpublished},
		{"seo/ecotechlab-2025-all_inlinks.csv.gz", "", 92, 3313, unpublished},
	} {
		t.Run(c.file, func(t *testing.T) {
			b := graph.NewBuilder(graph.Rules{})
			sum, err := ReadEdges(t.Context(), b, c.file, openPublic(t, c.file), Options{Weight: c.weight})
			if err != nil {
				t.Fatal(err)
			}
			g, err := b.Build(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if g.Nodes() != c.nodes || g.Edges() != int64(c.edges) || sum.Edges != g.Edges() || len(sum.Warnings) > 0 {
				t.Errorf("%d nodes, %d edges, %+v; want %d and %d", g.Nodes(), g.Edges(), sum, c.nodes, c.edges)
			}
			dangling := 0
			for node := range g.Nodes() {
				if g.OutWeight(node) == 0 {
					dangling++
				}
			}
			if c.dangling != unpublished && dangling != c.dangling {
				t.Errorf("%d dangling nodes, want %d", dangling, c.dangling)
			}
		})
	}
}

func TestPublicNodeLists(t *testing.T) {
	for file, want := range map[string]int{
		"snap/wikispeedia-articles.tsv.gz":        4598,
		"tables/got-s1-nodes.csv":                 126,
		"graphalytics/example/example-directed.v": 10,
	} {
		t.Run(file, func(t *testing.T) {
			names := map[string]bool{}
			err := ReadNames(t.Context(), file, openPublic(t, file), Options{}, func(name []byte) error {
				names[string(name)] = true
				return nil
			})
			if err != nil || len(names) != want {
				t.Errorf("%d names, %v; want %d", len(names), err, want)
			}
		})
	}
}
