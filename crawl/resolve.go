package crawl

import (
	"cmp"
	"errors"

	"github.com/rondo/rondo/crawl/internal/address"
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
	return cmp.Or(compareBools(a.noFollow, b.noFollow), compareBools(a.anchor == "", b.anchor == ""), cmp.Compare(a.place, b.place), cmp.Compare(a.anchor, b.anchor))
}

// resolveLinks maps each page to its links.
func (p *pipeline) resolveLinks(pages captures) iterate.Source[string, link] {
	return run(p, iterate.Mapper[string, capture, string, link]{Name: "resolve", Map: p.resolvePage}, pages)
}

func (p *pipeline) resolvePage(_ string, c capture, out *iterate.Emitter[string, link]) error {
	if c.kind != fetch.Page {
		return nil
	}
	out.Count(allLinks, int64(c.linkCount))
	resolver := p.resolvers.Get().(*address.Resolver)
	defer p.resolvers.Put(resolver)
	if !c.verbatim {
		resolver.SetPage(c.url, c.content.Base, c.content.Encoding)
	}

	home := map[bool]string{true: c.url}[p.Internal]
	repeats := repeatMerger{emit: out.Emit, keepsAll: p.KeepRepeats}
	defer repeats.flush()
	return p.packer.unpack(c, func(place int, w page.Link) {
		var err error
		l := link{source: c.name, home: home, target: w.Href, anchor: w.Anchor, noFollow: w.NoFollow || c.noFollow(), place: int32(place), copies: 1}
		if !c.verbatim {
			l.target, err = resolver.Resolve(w.Href)
			l.target = p.pageName(l.target)
		}
		switch {
		case errors.Is(err, address.ErrNotHTTP):
			out.Count(notHTTP, 1)
		case err != nil:
			out.Count(badTarget, 1)
		case l.noFollow && p.NoFollow == Drop:
			out.Count(notFollowed, 1)
		default:
			repeats.add(l)
		}
	})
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
