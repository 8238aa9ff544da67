package crawl_test

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// A visit is one capture in a made-up crawl. Later ones in a list are newer.
type visit struct {
	url, location, canonical string
	missing                  bool
	hrefs                    []string
	// repeats is the day of an earlier visit, if this is a revisit with its content.
	repeats int
}

func (v visit) isPage() bool { return !v.missing && v.location == "" }

func (v visit) record(day int) string {
	digest, html := digestOf(cmp.Or(v.repeats, day)), linksTo(v.hrefs...)
	switch {
	case v.repeats > 0:
		return record("revisit", v.url, day, digest, []string{"", httpResponse(200, "", "")}[day%2])
	case v.location != "":
		return redirectAt(v.url, day, v.location)
	case v.missing:
		return record("response", v.url, day, digest, httpResponse(404, "", html))
	case v.canonical != "":
		html = canonical(v.canonical) + html
	}
	return record("response", v.url, day, digest, httpResponse(200, "", html))
}

// A model applies the rules with maps, and one step at a time.
type model struct {
	crawl.Options
	latest  map[string]visit
	next    map[string]string
	crawled map[string]bool
}

func newModel(visits []visit, o crawl.Options) model {
	m := model{o, map[string]visit{}, map[string]string{}, map[string]bool{}}
	for _, v := range visits {
		m.latest[v.url] = v
	}
	for _, v := range m.latest {
		m.crawled[m.host(v.url)] = m.crawled[m.host(v.url)] || v.isPage()
	}
	for _, v := range m.latest {
		if v.location != "" && !o.IgnoreRedirects {
			m.next[v.url] = v.location
		} else if v.isPage() && v.canonical != "" && v.canonical != v.url && !o.IgnoreCanonicals && (!o.Internal || m.crawled[m.host(v.canonical)]) {
			m.next[v.url] = v.canonical
		}
	}
	for _, cutsRedirects := range []bool{false, true} {
		before := model{next: maps.Clone(m.next)}
		maps.DeleteFunc(m.next, func(url, _ string) bool { return before.isOnLoop(url) && (cutsRedirects || m.latest[url].isPage()) })
	}
	return m
}

func (m model) isOnLoop(url string) bool {
	at := url
	for range m.next {
		if at = m.next[at]; at == url {
			return true
		}
	}
	return false
}

func (m model) end(url string) string {
	for m.next[url] != "" {
		url = m.next[url]
	}
	return url
}

func (m model) host(address string) string {
	if m.MergeWWW {
		address = strings.Replace(address, "www.", "", 1)
	}
	return must(url.Parse(address)).Host
}

func (m model) node(address string) string {
	host := m.host(address)
	labels := strings.Split(host, ".")
	return [...]string{"http://" + host + must(url.Parse(address)).Path, host, strings.Join(labels[len(labels)-2:], ".")}[m.Level]
}

// graph returns the edges, the nodes, and how many links evaporate.
func (m model) graph() (edges, nodes []string, evaporated int64) {
	pages := slices.DeleteFunc(slices.Collect(maps.Values(m.latest)), func(v visit) bool { return !v.isPage() })
	var lost []string
	for _, v := range pages {
		source := m.node(m.end(v.url))
		nodes = append(nodes, source)
		for _, href := range v.hrefs {
			href, noFollow := strings.CutSuffix(href, "!")
			switch target := m.node(m.end(href)); {
			case m.Internal && !m.crawled[m.host(m.end(href))], source == target && !m.KeepSelfLinks, noFollow && m.NoFollow == crawl.Drop:
			case noFollow && m.NoFollow == crawl.Evaporate:
				lost = append(lost, source+" "+target)
			default:
				edges, nodes = append(edges, source+" "+target), append(nodes, target)
			}
		}
	}
	slices.Sort(edges)
	slices.Sort(nodes)
	slices.Sort(lost)
	if !m.KeepRepeats {
		edges = slices.Compact(edges)
		lost = slices.DeleteFunc(slices.Compact(lost), func(edge string) bool { return slices.Contains(edges, edge) })
	}
	return edges, slices.Compact(nodes), int64(len(lost))
}

func anyVisits(t *rapid.T) []visit {
	address := rapid.StringMatching(`http://(a|www\.a|x\.a|b|c)\.com/[12]`)
	sometimes := rapid.OneOf(rapid.Just(""), address)
	href := rapid.Custom(func(t *rapid.T) string {
		return address.Draw(t, "") + rapid.SampledFrom([]string{"", "", "!"}).Draw(t, "")
	})
	visits := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) visit {
		return visit{address.Draw(t, ""), sometimes.Draw(t, ""), sometimes.Draw(t, ""), rapid.IntRange(0, 5).Draw(t, "") == 5, rapid.SliceOfN(href, 0, 8).Draw(t, ""), 0}
	}), 1, 20).Draw(t, "visits")
	for i, v := range visits {
		if day := rapid.IntRange(0, 2*i).Draw(t, "original"); day > 0 && day <= i && visits[day-1].isPage() && len(visits[day-1].hrefs) > 0 {
			visits[i] = visits[day-1]
			visits[i].url, visits[i].repeats = v.url, cmp.Or(visits[day-1].repeats, day)
		}
	}
	return visits
}

func TestAnyCrawlMatchesTheModelInAnyOrder(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
		visits, o := anyVisits(t), crawl.Options{
			NoFollow: crawl.NoFollow(rapid.IntRange(0, 2).Draw(t, "nofollow")), Level: crawl.Level(rapid.IntRange(0, 2).Draw(t, "level")),
			IgnoreRedirects: flag("redirects"), IgnoreCanonicals: flag("canonicals"), MergeWWW: flag("www"),
			Internal: flag("internal"), KeepRepeats: flag("repeats"), KeepSelfLinks: flag("self"),
		}
		var records []string
		for i, v := range visits {
			records = append(records, v.record(i+1))
		}
		got := extract(t, o, writeFile(dir, "all.warc", records...))
		edges, nodes, evaporated := newModel(visits, o).graph()
		if !slices.Equal(got.edges, edges) || !slices.Equal(got.nodes, nodes) || got.Links.Used["evaporated"] != evaporated {
			t.Fatalf("got %+v\nwant %q, %q and %d", got, edges, nodes, evaporated)
		}

		records = rapid.Permutation(records).Draw(t, "order")
		o.Executor = iterate.Local{Threads: 1, Memory: runtime.LeastMemory, SkipBad: 1}
		half := len(records) / 2
		again := extract(t, o, writeFile(dir, "1.warc.gz", gzipped(strings.Join(records[half:], ""))), writeFile(dir, "2.warc", cmp.Or(strings.Join(records[:half], ""), "\r\n")))
		if again.Files = got.Files; !reflect.DeepEqual(again, got) {
			t.Fatalf("another order gave %+v\nand not %+v", again, got)
		}
	})
}
