package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/pagerank"
)

// A Ranking is a run of PageRank.
type Ranking struct {
	Inputs []string
	Graph  *graph.Graph
	Ranks  *pagerank.Ranks
	// Shortfall is the error of a run that did not converge.
	Shortfall error
	// Links is nil unless the graph has just been made from a crawl.
	Links    *crawl.Links
	Executor iterate.Executor

	Damping float64
	// Seeds is the name of their file, if there is one.
	Seeds           string
	UniformDangling bool
	// Bound is the error bound, as it is to be shown.
	Bound string
}

type ranksPage struct {
	frame
	// Thing is what a node is called.
	Thing  string
	Nodes  nodeTable
	Charts []*chart
	// Site is nil unless the nodes are the pages of a crawl.
	Site *site
}

// OfRanks shows fewer of the top nodes if their names are so long that the page would be too large.
func OfRanks(ctx context.Context, r Ranking) ([]byte, error) {
	g, p := r.Graph, ranksPage{frame: newFrame("PageRank", r.Inputs, r.Shortfall), Thing: "node"}
	top, site := newTopNodes(r), newSite(r, &p.frame)
	inDegrees := make([]int32, g.Nodes())
	last := graph.Edge{Source: -1}
	for edge := range g.All() {
		isRepeat := edge.Source == last.Source && edge.Target == last.Target
		if edge.Target != last.Target && ctx.Err() != nil {
			return nil, ctx.Err()
		} else if !isRepeat && edge.Source != edge.Target {
			inDegrees[edge.Target]++
		}
		if top.add(edge, isRepeat); site != nil {
			site.losses.addEdge(edge)
		}
		last = edge
	}

	p.Figures = []fact{{"nodes", count(g.Nodes())}, {"links", count(int(g.Edges()))}}
	if p.Site = site; site != nil {
		if err := site.finish(ctx, inDegrees, &p.frame); err != nil {
			return nil, err
		}
		p.Thing, p.Subject = "page", site.Home.host
		p.Figures = []fact{{"crawled pages", count(site.pages)}, {"other URLs", count(g.Nodes() - site.pages)}, p.Figures[1], {"orphan pages", count(site.Orphans.All)}}
	}
	p.Figures, p.Model = append(p.Figures, fact{"error bound", r.Bound}), r.model()
	p.Charts = []*chart{r.spread(p.Thing), r.byInDegree(inDegrees, p.Thing), r.convergence()}
	others := slices.Clone(p.LeftOut)
	for rows := len(top.rows); ; rows /= 2 {
		if p.Nodes, p.LeftOut = top.table(rows, site), nil; rows < g.Nodes() {
			p.leaveOut("The table has the top %s of %s. The command's result has all ranks.", count(rows), counted(g.Nodes(), p.Thing))
		}
		p.leaveOut("For each %s, only the %d largest shares each way are named; rondo explain lists all that come in. Long names are cut.", p.Thing, mostNeighbours)
		p.LeftOut = append(p.LeftOut, others...)
		if page, err := render("ranks.html", p); err != nil || len(page) <= mostBytes || rows == 0 {
			return page, err
		}
	}
}

func (r Ranking) model() []fact {
	jumps, dangling := "land on any node alike", "goes where the jumps do"
	if r.Seeds != "" {
		jumps = "land on the seeds in " + newFrame("", []string{r.Seeds}, nil).Subject
	}
	if r.Seeds != "" && r.UniformDangling {
		dangling = "goes to all nodes alike"
	}
	rules, links := r.Graph.Rules(), []string{map[bool]string{false: "unweighted", true: "weighted"}[r.Graph.Weighted()]}
	for _, rule := range []struct {
		holds bool
		words string
	}{
		{rules.Undirected, "undirected"}, {rules.Reverse, "reversed"},
		{rules.MergeDuplicates, "repeats count once"}, {rules.DropSelfLoops, "none from a node to itself"},
	} {
		if rule.holds {
			links = append(links, rule.words)
		}
	}
	return []fact{
		{"Input", newFrame("", r.Inputs, nil).Subject},
		{"Damping", fmt.Sprintf("%v, the chance that a surfer follows a link, and does not jump", r.Damping)},
		{"Jumps", jumps}, {"Dangling rank", "is what no link carries; it " + dangling}, {"Links", strings.Join(links, "; ")},
		{"Error bound", fmt.Sprintf("%s after %s. All ranks add up to 100%%, and their errors, proven, to less than this. "+
			"Ranks that are closer may be in either order", r.Bound, counted(r.Ranks.Rounds(), "round"))},
	}
}
