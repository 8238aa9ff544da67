package crawl

import (
	"cmp"
	"errors"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// A link is on its way from a page to the result.
type link struct {
	source, target, anchor string
	via                    string // the URL that redirects to the target, if flaws are wanted
	home                   string // the URL of its page, if only internal links are wanted
	noFollow, external     bool
	place                  int32 // among its page's links
	copies                 int32 // how many of those it stands for
}

// compareLinks puts first the one that should stand for repeats.
func compareLinks(a, b link) int {
	return cmp.Or(captured.CompareBools(a.noFollow, b.noFollow), captured.CompareBools(a.anchor == "", b.anchor == ""), cmp.Compare(a.place, b.place), cmp.Compare(a.anchor, b.anchor))
}

// resolveLinks maps each page to its links.
func (p *pipeline) resolveLinks(pages captures) iterate.Source[string, link] {
	return run(p, iterate.Mapper[string, capture, string, link]{Name: "resolve", Map: p.resolvePage}, pages)
}

func (p *pipeline) resolvePage(_ string, c capture, out *iterate.Emitter[string, link]) error {
	if c.Kind != fetch.Page {
		return nil
	}
	out.Count(allLinks, int64(c.LinkCount))
	repeats := repeatMerger{emit: out.Emit, keepsAll: p.KeepRepeats}
	defer repeats.flush()
	return p.linksOf(c, func(reason string) { out.Count(reason, 1) }, repeats.add)
}

func (p *pipeline) linksOf(c capture, leaveOut func(reason string), use func(link)) error {
	home, place := map[bool]string{true: c.URL}[p.Internal], int32(-1)
	each := func(w page.Link, err error) {
		place++
		l := link{source: c.Name, home: home, target: w.Href, anchor: w.Anchor, noFollow: w.NoFollow || c.NoFollow(), place: place, copies: 1}
		if !c.Verbatim {
			l.target = p.pageName(l.target)
		}
		switch {
		case errors.Is(err, address.ErrNotHTTP):
			leaveOut(notHTTP)
		case err != nil:
			leaveOut(badTarget)
		case l.noFollow && p.NoFollow == Drop:
			leaveOut(notFollowed)
		default:
			use(l)
		}
	}
	if c.Archived {
		return p.archive.Links(c, func(l page.Link) { each(l, nil) })
	}
	resolver := p.resolvers.Get().(*address.Resolver)
	defer p.resolvers.Put(resolver)
	return c.Resolve(resolver, each)
}

// A repeatMerger spares the later jobs most of a page's repeats.
type repeatMerger struct {
	emit     func(string, link)
	keepsAll bool

	links   []link
	placeOf map[string]int
	bytes   int
}

func (m *repeatMerger) add(l link) {
	const mostBytes, linkBytes = 1 << 20, 128
	if m.keepsAll {
		m.emit("", l)
		return
	}
	if at, found := m.placeOf[l.target]; found {
		first := &m.links[at]
		if first.copies++; compareLinks(l, *first) < 0 {
			l.copies = first.copies
			*first = l
		}
		return
	}
	if m.placeOf == nil {
		m.placeOf = map[string]int{}
	}
	m.placeOf[l.target], m.links = len(m.links), append(m.links, l)
	if m.bytes += len(l.target) + linkBytes; m.bytes > mostBytes {
		m.flush()
	}
}

func (m *repeatMerger) flush() {
	for _, l := range m.links {
		m.emit("", l)
	}
	m.links, m.bytes = m.links[:0], 0
	clear(m.placeOf)
}
