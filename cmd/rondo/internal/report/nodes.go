package report

import (
	"cmp"
	"slices"

	"github.com/rondo/rondo/graph"
)

const mostRows, mostNeighbours = 1000, 10

// topNodes collects the links of the highest nodes, in one pass over the edges.
type topNodes struct {
	Ranking
	rows  []topNode
	rowOf []int16 // by node, counted from 1
}

type topNode struct {
	node    int
	in, out flows
}

// flows are a node's links in one direction. They come neighbour by neighbour.
type flows struct {
	neighbours int
	total      float64
	// largest ends with the latest, which may yet grow.
	largest []flow
}

type flow struct {
	node int
	rank float64
}

func newTopNodes(r Ranking) *topNodes {
	t := &topNodes{Ranking: r, rowOf: make([]int16, r.Graph.Nodes())}
	for node := range r.Ranks.TopNodes(mostRows) {
		t.rows = append(t.rows, topNode{node: node})
		t.rowOf[node] = int16(len(t.rows))
	}
	return t
}

func (t *topNodes) add(edge graph.Edge, isRepeat bool) {
	if row := t.rowOf[edge.Target]; row > 0 {
		t.addTo(&t.rows[row-1].in, flow{edge.Source, t.Ranks.Along(edge)}, isRepeat)
	}
	if row := t.rowOf[edge.Source]; row > 0 {
		t.addTo(&t.rows[row-1].out, flow{edge.Target, t.Ranks.Along(edge)}, isRepeat)
	}
}

func (t *topNodes) addTo(f *flows, next flow, isRepeat bool) {
	if f.total += next.rank; isRepeat {
		f.largest[len(f.largest)-1].rank += next.rank
		return
	}
	if f.neighbours++; len(f.largest) == 4*mostNeighbours {
		t.trim(f)
	}
	f.largest = append(f.largest, next)
}

// trim settles ties by the neighbours' own ranks, since all links of an unweighted node carry alike.
func (t *topNodes) trim(f *flows) {
	slices.SortFunc(f.largest, func(a, b flow) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(t.Ranks.At(b.node), t.Ranks.At(a.node)), a.node-b.node)
	})
	f.largest = f.largest[:min(len(f.largest), mostNeighbours)]
}

// A nodeTable is rows, and the Data from which nodes.js shows one of them.
type nodeTable struct {
	Rows []nodeRow
	Data struct {
		// Names starts with those of the rows.
		Names []name     `json:"names"`
		Nodes []nodeData `json:"nodes"`
	}
}

type nodeRow struct {
	Position, In, Out int
	Name              name
	Title             string
	Rank, Width       float64
	// Depth is negative for a page that cannot be reached.
	Depth     int
	Uncrawled bool
}

type nodeData struct {
	Rank     float64   `json:"rank"`
	Jump     float64   `json:"jump"`
	Dangling float64   `json:"dangling"`
	In       flowsData `json:"in"`
	Out      flowsData `json:"out"`
	// Unlinked is the rank that its links do not carry, beside its jumps.
	Unlinked float64 `json:"unlinked"`
	Jumped   float64 `json:"jumped"`
}

type flowsData struct {
	// Named has a place among the names, and a rank, for each. Others counts the rest.
	Named      [][2]float64 `json:"named"`
	Others     int          `json:"others"`
	OthersRank float64      `json:"othersRank"`
}

func (t *topNodes) table(rows int, s *site) (table nodeTable) {
	g, places, origin := t.Graph, map[int]int{}, ""
	if s != nil {
		origin = s.Home.origin
	}
	placeOf := func(node int) int {
		if _, known := places[node]; !known {
			places[node], table.Data.Names = len(places), append(table.Data.Names, nameOf(g.Name(node), origin))
		}
		return places[node]
	}
	dataOf := func(f *flows) flowsData {
		t.trim(f)
		data := flowsData{[][2]float64{}, f.neighbours - len(f.largest), f.total}
		for _, named := range f.largest {
			data.Named, data.OthersRank = append(data.Named, [2]float64{float64(placeOf(named.node)), named.rank}), max(0, data.OthersRank-named.rank)
		}
		return data
	}
	for _, top := range t.rows[:rows] {
		placeOf(top.node)
	}
	for i := range rows {
		top, rank := &t.rows[i], t.Ranks.At(t.rows[i].node)
		row := nodeRow{
			Position: i + 1, In: top.in.neighbours, Out: top.out.neighbours, Name: table.Data.Names[i], Title: clip(g.Text("title", top.node)),
			Rank: rank, Width: tenths(100 * rank / t.Ranks.At(t.rows[0].node)),
		}
		if s != nil {
			row.Depth, row.Uncrawled = int(s.hops[top.node]), !s.isPage(top.node)
		}
		data := nodeData{Rank: rank, In: dataOf(&top.in), Out: dataOf(&top.out), Jumped: (1 - t.Damping) * rank, Unlinked: t.Damping * rank}
		if data.Jump, data.Dangling = t.Ranks.Jumps(top.node); g.OutWeight(top.node) > 0 {
			data.Unlinked *= g.LostWeight(top.node) / g.OutWeight(top.node)
		}
		table.Rows, table.Data.Nodes = append(table.Rows, row), append(table.Data.Nodes, data)
	}
	return table
}
