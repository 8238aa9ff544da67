package datasets_test

import (
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

// unstated marks a count that the data's own notes do not give.
const unstated = -1

func TestPublicGraphsHaveTheirPublishedCounts(t *testing.T) {
	for name, want := range map[string][4]int{ // nodes, edges, dangling nodes, self-loops
		"snap/wiki-Vote.txt.gz":                     {7115, 103689, 1005, unstated},
		"snap/p2p-Gnutella08.txt":                   {6301, 20777, 3836, unstated},
		"snap/p2p-Gnutella31.txt.gz":                {62586, 147892, 46199, unstated},
		"snap/ca-GrQc.txt":                          {5242, 28980, 0, 12},
		"snap/facebook_combined.txt.gz":             {4039, 88234, unstated, unstated},
		"snap/email-Eu-core.txt.gz":                 {1005, 25571, 137, 642},
		"snap/soc-sign-bitcoinotc.csv.gz":           {5881, 35592, 1067, unstated},
		"snap/web-Google_10k.txt.gz":                {10000, 78323, 1235, unstated},
		"snap/wikispeedia-links.tsv.gz":             {4589, 119879, unstated, 110},
		"webgraph/cnr-2000/cnr-2000.graph":          {325557, 3216152, 78056, 87442},
		"webgraph/cnr-2000-2006/cnr-2000.graph":     {325557, 3216152, 78056, 87442},
		"webgraph/harvard500.graph":                 {500, 2636, 122, 73},
		"tables/got-s1-edges.csv":                   {126, 549, unstated, unstated},
		"tables/moreno_blogs.csv":                   {1224, 19025, unstated, 3},
		"tables/foras-citations.pyarrow.parquet":    {11823, 75617, unstated, unstated},
		"tables/acted_in.spark.parquet":             {unstated, 142, unstated, unstated},
		"tables/person_knows_person.duckdb.parquet": {39, 83, unstated, unstated},
		"matrix/karate.mtx":                         {34, 156, 0, 0},
		"matrix/west0067.mtx":                       {67, 294, unstated, unstated},
		"matrix/LFAT5.mtx":                          {14, 46, 0, 14},
		"matrix/out.foodweb-baydry":                 {128, 2137, unstated, unstated},
		"graphalytics/example/example-directed.v":   {10, 17, unstated, unstated},
		"tables/followers.txt":                      {6, 8, unstated, unstated},
		"tables/pagerank_data.txt":                  {4, 6, unstated, unstated},
	} {
		t.Run(name, func(t *testing.T) {
			g, summary, err := datasets.Load(t.Context(), []string{publicdata.Path(t, name)}, datasets.Options{})
			if err != nil || len(summary.Warnings) > 0 {
				t.Fatal(err, summary.Warnings)
			}
			for i, got := range count(g) {
				if want[i] != unstated && got != want[i] {
					t.Fatalf("got %v, want %v", count(g), want)
				}
			}
		})
	}
}

func count(g *graph.Graph) [4]int {
	dangling, loops := 0, 0
	for node := range g.Nodes() {
		if g.OutWeight(node) == 0 {
			dangling++
		}
	}
	for edge := range g.All() {
		if edge.Source == edge.Target {
			loops++
		}
	}
	return [4]int{g.Nodes(), int(g.Edges()), dangling, loops}
}

func TestFurtherNodesJoinTheGraph(t *testing.T) {
	options := datasets.Options{Nodes: publicdata.Path(t, "snap/wikispeedia-articles.tsv.gz")}
	g, err := datasets.Open(t.Context(), publicdata.Path(t, "snap/wikispeedia-links.tsv.gz"), options)
	if err != nil {
		t.Fatal(err)
	}
	if g.Nodes() < 4598 || g.Edges() != 119879 {
		t.Errorf("got %d nodes and %d edges, want all 4598 articles and 119879 links", g.Nodes(), g.Edges())
	}
}
