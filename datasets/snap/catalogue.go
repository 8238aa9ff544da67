package snap

import (
	"fmt"
	"path"
	"strings"

	"github.com/rondo/rondo/internal/input"
)

// Citation is what SNAP asks of those who use its graphs.
const Citation = `If you publish work that uses these graphs, SNAP asks you to cite its collection:
  Jure Leskovec and Andrej Krevl. SNAP Datasets: Stanford Large Network Dataset
  Collection. http://snap.stanford.edu/data, June 2014.
A graph's own page there may name further papers to cite.`

const origin = "https://snap.stanford.edu/data"

// A Graph is an entry of the catalogue.
type Graph struct {
	Name, URL string
	Directed  bool
	// ListsBothDirections is set if the graph is undirected, and its file
	// already has a row for each direction of an edge.
	ListsBothDirections bool
	// Nodes and Edges are as published. An undirected edge counts once.
	Nodes, Edges int64

	alias        string // the name of its page, where that differs
	member       string // the file with the edges, if the download is a tar archive
	selfLoops    int64  // which have one row even where other edges have two
	reportedRows int64  // where users of the file count other than SNAP does
	hasLoneNodes bool   // Nodes includes some that no edge names
}

// All returns the catalogue, in name order.
func All() []Graph {
	return []Graph{
		{Name: "ca-GrQc", URL: origin + "/ca-GrQc.txt.gz", ListsBothDirections: true, Nodes: 5_242, Edges: 14_496, selfLoops: 12},
		{Name: "cit-HepPh", URL: origin + "/cit-HepPh.txt.gz", Directed: true, Nodes: 34_546, Edges: 421_578},
		{Name: "cit-HepTh", URL: origin + "/cit-HepTh.txt.gz", Directed: true, Nodes: 27_770, Edges: 352_807},
		{Name: "cit-Patents", URL: origin + "/cit-Patents.txt.gz", Directed: true, Nodes: 3_774_768, Edges: 16_518_948},
		{Name: "com-Friendster", URL: origin + "/bigdata/communities/com-friendster.ungraph.txt.gz", Nodes: 65_608_366, Edges: 1_806_067_135},
		{Name: "com-Orkut", URL: origin + "/bigdata/communities/com-orkut.ungraph.txt.gz", Nodes: 3_072_441, Edges: 117_185_083},
		{Name: "email-Eu-core", URL: origin + "/email-Eu-core.txt.gz", Directed: true, Nodes: 1_005, Edges: 25_571},
		{Name: "facebook_combined", URL: origin + "/facebook_combined.txt.gz", Nodes: 4_039, Edges: 88_234, alias: "ego-Facebook"},
		{Name: "p2p-Gnutella08", URL: origin + "/p2p-Gnutella08.txt.gz", Directed: true, Nodes: 6_301, Edges: 20_777},
		{Name: "p2p-Gnutella31", URL: origin + "/p2p-Gnutella31.txt.gz", Directed: true, Nodes: 62_586, Edges: 147_892},
		{Name: "roadNet-CA", URL: origin + "/roadNet-CA.txt.gz", ListsBothDirections: true, Nodes: 1_965_206, Edges: 2_766_607},
		{Name: "soc-Epinions1", URL: origin + "/soc-Epinions1.txt.gz", Directed: true, Nodes: 75_879, Edges: 508_837},
		{Name: "soc-LiveJournal1", URL: origin + "/soc-LiveJournal1.txt.gz", Directed: true, Nodes: 4_847_571, Edges: 68_993_773},
		{Name: "soc-Pokec", URL: origin + "/soc-pokec-relationships.txt.gz", Directed: true, Nodes: 1_632_803, Edges: 30_622_564},
		{Name: "soc-sign-bitcoinotc", URL: origin + "/soc-sign-bitcoinotc.csv.gz", Directed: true, Nodes: 5_881, Edges: 35_592, alias: "soc-sign-bitcoin-otc"},
		{Name: "soc-Slashdot0811", URL: origin + "/soc-Slashdot0811.txt.gz", Directed: true, Nodes: 77_360, Edges: 905_468},
		{Name: "twitter-2010", URL: origin + "/twitter-2010.txt.gz", Directed: true, Nodes: 41_652_230, Edges: 1_468_364_884, reportedRows: 1_468_365_182},
		{Name: "web-BerkStan", URL: origin + "/web-BerkStan.txt.gz", Directed: true, Nodes: 685_230, Edges: 7_600_595},
		{Name: "web-Google", URL: origin + "/web-Google.txt.gz", Directed: true, Nodes: 875_713, Edges: 5_105_039},
		{Name: "web-NotreDame", URL: origin + "/web-NotreDame.txt.gz", Directed: true, Nodes: 325_729, Edges: 1_497_134},
		{Name: "web-Stanford", URL: origin + "/web-Stanford.txt.gz", Directed: true, Nodes: 281_903, Edges: 2_312_497},
		{Name: "wiki-Talk", URL: origin + "/wiki-Talk.txt.gz", Directed: true, Nodes: 2_394_385, Edges: 5_021_410},
		{Name: "wiki-Vote", URL: origin + "/wiki-Vote.txt.gz", Directed: true, Nodes: 7_115, Edges: 103_689},
		{Name: "wikispeedia", URL: origin + "/wikispeedia/wikispeedia_paths-and-graph.tar.gz", Directed: true, Nodes: 4_604, Edges: 119_882,
			member: "links.tsv", hasLoneNodes: true},
	}
}

// Find returns the graph with a name, in any letter case. The name of its
// download will do too.
func Find(name string) (Graph, error) {
	wanted := strings.ToLower(name)
	var near []string
	for _, g := range All() {
		file := path.Base(g.URL)
		stem, _, _ := strings.Cut(file, ".")
		for _, known := range []string{g.Name, g.alias, file, stem} {
			if known != "" && strings.ToLower(known) == wanted {
				return g, nil
			}
		}
		if isNear(wanted, strings.ToLower(g.Name)) {
			near = append(near, g.Name)
		}
	}
	hint := "'rondo datasets list' shows those that it has"
	if len(near) > 0 {
		hint = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return Graph{}, fmt.Errorf("the SNAP catalogue has no graph %s; %s", input.Quote(name), hint)
}

func isNear(typed, name string) bool {
	return len(typed) >= 3 && strings.Contains(name, typed) || withinEdits(typed, name, 2)
}

func withinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	return edits > 0 && (withinEdits(a[1:], b, edits-1) || withinEdits(a, b[1:], edits-1) || withinEdits(a[1:], b[1:], edits-1))
}

// Check compares what was read from the graph's file with the published counts,
// and returns a warning if they differ. Rows are those that held an edge,
// before any was mirrored or merged. Give 0 nodes if their count is not known,
// as when other files went into the same graph.
func (g Graph) Check(nodes, rows int64) (warning string) {
	wantRows := g.Edges
	if g.ListsBothDirections {
		wantRows = 2*g.Edges - g.selfLoops
	}
	var faults []string
	if nodes > g.Nodes || 0 < nodes && nodes < g.Nodes && !g.hasLoneNodes {
		faults = append(faults, fmt.Sprintf("%d nodes, not %d", nodes, g.Nodes))
	}
	if rows != wantRows && (g.reportedRows == 0 || rows != g.reportedRows) {
		faults = append(faults, fmt.Sprintf("%d rows of edges, not %d", rows, wantRows))
	}
	if faults == nil {
		return ""
	}
	return fmt.Sprintf("snap:%s differs from the published counts: it has %s", g.Name, strings.Join(faults, ", and "))
}
