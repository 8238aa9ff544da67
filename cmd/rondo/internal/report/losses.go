package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/graph"
)

// A loss is the rank that goes along one kind of link.
type loss struct {
	Title, Meaning string
	// Unknown says that the graph does not tell.
	Unknown bool
	Rank    float64
	Links   int
	First   []*drain

	byTarget map[string]*drain
}

// A drain is all such links to one URL, since one change to a template often mends them all.
type drain struct {
	Target, Source name
	Note           string
	Rank           float64
	// Links counts them. The largest is from the source.
	Links int

	target  string
	source  int
	largest float64
}

const mostDrains, mostTargets = 10, 1 << 20

func (l *loss) add(source int, target, note string, rank float64) {
	l.Rank, l.Links = l.Rank+rank, l.Links+1
	d := l.byTarget[target]
	if d == nil && len(l.byTarget) < mostTargets {
		l.byTarget[target] = &drain{Note: note, Rank: rank, Links: 1, target: target, source: source, largest: rank}
	} else if d != nil {
		if d.Rank, d.Links = d.Rank+rank, d.Links+1; rank > d.largest {
			d.source, d.largest = source, rank
		}
	}
}

type losses struct {
	*site
	flags                                 map[string]string
	broken, redirects, noFollow, external *loss

	// These are about the latest edge's target.
	node         int
	kind         *loss
	target, note string
	// flaws are those of the latest source.
	flaws []crawl.Flaw
}

func newLosses(s *site, flags map[string]string) losses {
	kind := func(title, meaning string) *loss {
		return &loss{Title: title, Meaning: meaning, byTarget: map[string]*drain{}}
	}
	l := losses{
		site: s, flags: flags, node: -1,
		broken:    kind("Broken pages", "These links lead to an error, or to a file that is missing. Point them at a page that exists, or remove them."),
		redirects: kind("Redirects", "This ranking lets the rank pass on to where a redirect leads, but each costs visitors time. Link to the final address."),
		noFollow:  kind("Nofollow", "These links were left out. The figure is what they would carry. Remove the mark from those to your own pages."),
		external:  kind("Other sites", "This rank leaves for hosts that were not crawled. Look first at links that are on every page."),
	}
	if flags["redirects"] == "ignore" {
		l.redirects.Meaning = "In this ranking, the rank stops at a redirect. Link to the final address."
	}
	switch flags["nofollow"] {
	case "evaporate":
		l.noFollow.Meaning = "These links take their share of a page's rank, and give it to no one. Remove the mark from those to your own pages."
	case "follow":
		l.noFollow.Meaning = "This ranking follows these links, but a search engine may not. Remove the mark from those to your own pages."
	}
	if flags["internal"] == "true" {
		l.external.Meaning = "Links to hosts that were not crawled were left out. The figure is what they would carry. Look first at those that are on every page."
	}
	return l
}

// addEdge takes them in order of target.
func (l *losses) addEdge(edge graph.Edge) {
	if edge.Target != l.node {
		l.node, l.target = edge.Target, l.Graph.Name(edge.Target)
		l.kind, l.note = l.kindOf(edge.Target, l.target)
	}
	if l.kind != nil {
		l.kind.add(edge.Source, l.target, l.note, l.Ranks.Along(edge))
	}
}

func (l *losses) kindOf(node int, url string) (_ *loss, note string) {
	g, folder := l.Graph, l.flags["base-url"]
	switch status := int(g.Integer("status", node)); {
	case l.isPage(node):
		return nil, ""
	case status >= 400 && status < 600:
		return l.broken, "status " + count(status)
	case l.hosts[hostOf(url)] == nil:
		return l.external, ""
	case status >= 300 && status < 400:
		return l.redirects, "status " + count(status)
	case folder != "" && strings.HasPrefix(url, folder) && g.Integer("fetched", node) == 0 && !strings.Contains(url, "?"):
		return l.broken, "no such file"
	}
	return nil, ""
}

// addFlaws gives a link that was left out the share that it would have if its page had all of them.
func (l *losses) addFlaws() {
	defer func() { l.flaws = l.flaws[:0] }()
	if len(l.flaws) == 0 {
		return
	}
	source, found := l.Graph.Find(l.flaws[0].Source)
	isLeftOut := func(f crawl.Flaw) bool { return f.External || f.NoFollow && l.flags["nofollow"] == "drop" }
	ranked, all := l.Graph.OutWeight(source), l.Graph.OutWeight(source)
	for _, f := range l.flaws {
		if isLeftOut(f) {
			all++
		}
	}
	for i := 0; i < len(l.flaws) && found; i++ {
		f, rank := l.flaws[i], l.Damping*l.Ranks.At(source)/max(1, ranked)
		if isLeftOut(f) {
			rank = l.Damping * l.Ranks.At(source) / all
		}
		switch {
		case f.NoFollow:
			l.noFollow.add(source, f.Target, "", rank)
		case f.External:
			l.external.add(source, f.Target, "", rank)
		default:
			l.redirects.add(source, f.Via, "leads to "+nameOf(f.Target, l.Home.origin).Text, rank)
		}
	}
}

func (l *losses) abroad(url string) int { return map[bool]int{true: 1}[l.hosts[hostOf(url)] == nil] }

func (l *losses) finish(ctx context.Context, f *frame) (all []*loss, err error) {
	if l.Links == nil {
		l.redirects.Unknown, l.noFollow.Unknown, l.external.Unknown = l.flags["redirects"] != "ignore", true, l.flags["internal"] == "true"
		f.leaveOut("A store does not keep the links that were redirected or left out. For those, rank the crawl itself.")
	} else {
		err = l.Links.Flaws(ctx, func(flaw crawl.Flaw) error {
			if len(l.flaws) > 0 && l.flaws[0].Source != flaw.Source {
				l.addFlaws()
			}
			l.flaws = append(l.flaws, flaw)
			return nil
		})
		l.addFlaws()
	}
	all = []*loss{l.broken, l.redirects, l.noFollow, l.external}
	for _, kind := range all {
		drains := slices.SortedFunc(maps.Values(kind.byTarget), func(a, b *drain) int { return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(a.target, b.target)) })
		if kind == l.noFollow { // to other sites, the mark is mostly meant
			slices.SortStableFunc(drains, func(a, b *drain) int { return l.abroad(a.target) - l.abroad(b.target) })
		}
		if kind.First = drains[:min(len(drains), mostDrains)]; len(drains) == mostTargets {
			f.leaveOut("%s: the %d targets that are named are the largest of the first %s. The total has all.", kind.Title, mostDrains, count(mostTargets))
		} else if len(drains) > mostDrains {
			f.leaveOut("%s: %d of the %s targets are named.", kind.Title, mostDrains, count(len(drains)))
		}
		for _, d := range kind.First {
			d.Target, d.Source = nameOf(d.target, l.Home.origin), nameOf(l.Graph.Name(d.source), l.Home.origin)
		}
	}
	return all, err
}
