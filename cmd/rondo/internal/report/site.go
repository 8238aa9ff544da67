package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/jobs/bfs"
)

// A site is what can be said only of a crawl.
type site struct {
	Ranking
	pages int
	hosts map[string]*host
	hops  []int32

	// Home is the host with most pages.
	Home *host
	// Rank is that of all pages.
	Rank             float64
	Sections, Depths []group
	Orphans          struct {
		All   int
		First []orphan
	}
	losses losses
	Losses []*loss
}

// A host is one that has crawled pages.
type host struct {
	host  string
	pages int
	// folder is the deepest that holds all of them, and root is the node of the one with the shortest URL.
	folder string
	root   int
	origin string
	Root   name
}

// A group is some pages, as a bar.
type group struct {
	Label       string
	Pages       int
	Rank, Width float64
}

type orphan struct {
	Name  name
	Title string
}

// newSite returns nil for a graph that is none, or whose links are not those that a visitor follows.
func newSite(r Ranking, f *frame) *site {
	g, s := r.Graph, &site{Ranking: r, hosts: map[string]*host{}}
	if !slices.Contains(g.Columns(), "crawled") {
		return nil
	}
	for node := range g.Nodes() {
		if s.isPage(node) {
			s.addPage(node)
		}
	}
	if rules := g.Rules(); s.pages == 0 || rules.Undirected || rules.Reverse {
		f.leaveOut("Sections, click depth, orphans and lost rank are shown only for a crawl's pages, with their links in their own direction.")
		return nil
	}
	s.Home = slices.MaxFunc(slices.Collect(maps.Values(s.hosts)), func(a, b *host) int { return cmp.Or(a.pages-b.pages, b.root-a.root) })
	root := g.Name(s.Home.root)
	s.Home.origin, s.Home.Root = strings.TrimSuffix(root, pathOf(root)), nameOf(root, "")
	s.losses = newLosses(s, tile.Of(g).ReadWith)
	return s
}

func (s *site) isPage(node int) bool { return s.Graph.Integer("crawled", node) == 1 }

func pathOf(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.IndexAny(rest, "/?"); at >= 0 {
		return rest[at:]
	}
	return ""
}

func folderOf(url string) string {
	path, _, _ := strings.Cut(pathOf(url), "?")
	return cmp.Or(path[:strings.LastIndexByte(path, '/')+1], "/")
}

func (s *site) addPage(node int) {
	url := s.Graph.Name(node)
	name := hostOf(url)
	if name == "" {
		return
	}
	h := s.hosts[name]
	if h == nil {
		h = &host{host: clip(name), folder: folderOf(url), root: node}
		s.hosts[name] = h
	}
	for folder := folderOf(url); !strings.HasPrefix(folder, h.folder); {
		h.folder = h.folder[:strings.LastIndexByte(h.folder[:len(h.folder)-1], '/')+1]
	}
	if len(pathOf(url)) < len(pathOf(s.Graph.Name(h.root))) {
		h.root = node
	}
	h.pages++
	s.pages++
}

func (s *site) finish(ctx context.Context, inDegrees []int32, f *frame) (err error) {
	const mostOrphans, mostSections, deepest = 50, 15, 10
	g := s.Graph
	if s.hops, err = bfs.Hops(ctx, g, g.Name(s.Home.root), s.Executor); err != nil {
		return err
	}
	sections, depths := map[string]group{}, make([]group, deepest+2)
	for node := range g.Nodes() {
		if !s.isPage(node) {
			continue
		}
		url, depth := g.Name(node), min(int(s.hops[node]), deepest)
		if depth == bfs.Unreachable {
			depth = deepest + 1
		}
		section, page := s.sectionOf(url), group{Pages: 1, Rank: s.Ranks.At(node)}
		s.Rank += page.Rank
		sections[section], depths[depth] = page.plus(sections[section], section), page.plus(depths[depth], "")
		if inDegrees[node] == 0 && node != s.Home.root {
			if s.Orphans.All++; s.Orphans.All <= mostOrphans {
				s.Orphans.First = append(s.Orphans.First, orphan{nameOf(url, s.Home.origin), clip(g.Text("title", node))})
			}
		}
	}
	for depth := range depths {
		depths[depth].Label = counted(depth, "click")
	}
	depths[0].Label, depths[deepest].Label, depths[deepest+1].Label = "the start", fmt.Sprint(deepest, " or more"), "out of reach"
	s.Depths = withWidths(slices.DeleteFunc(depths, func(g group) bool { return g.Pages == 0 }))
	s.Sections = withWidths(largestGroups(slices.Collect(maps.Values(sections)), mostSections))
	if s.Orphans.All > mostOrphans {
		f.leaveOut("Only the first %d of the %s orphan pages are named.", mostOrphans, count(s.Orphans.All))
	}
	s.Losses, err = s.losses.finish(ctx, f)
	return err
}

func (g group) plus(other group, label string) group {
	return group{Label: label, Pages: g.Pages + other.Pages, Rank: g.Rank + other.Rank}
}

// sectionOf is the first folder in which a host's pages differ or, in a crawl of many, the host.
func (s *site) sectionOf(url string) string {
	h := s.hosts[hostOf(url)]
	if h == nil {
		return "not on the web"
	} else if 2*s.Home.pages < s.pages || h != s.Home {
		return h.host
	}
	first, _, deeper := strings.Cut(folderOf(url)[len(h.folder):], "/")
	if !deeper {
		return clip(h.folder) + " (no folder)"
	}
	return clip(h.folder + first + "/")
}

func largestGroups(all []group, most int) []group {
	slices.SortFunc(all, func(a, b group) int { return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(a.Label, b.Label)) })
	if len(all) <= most+1 {
		return all
	}
	var rest group
	for _, g := range all[most:] {
		rest = rest.plus(g, count(len(all)-most)+" others")
	}
	return append(all[:most], rest)
}

func withWidths(groups []group) []group {
	most := 1e-300
	for _, g := range groups {
		most = max(most, g.Rank)
	}
	for i, g := range groups {
		groups[i].Width = tenths(100 * g.Rank / most)
	}
	return groups
}
