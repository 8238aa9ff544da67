package crawl

import (
	"iter"

	"github.com/rondo/rondo/iterate"
)

// An edge joins two nodes.
type edge struct{ source, target string }

// mergeLinks folds the ends into their nodes, and settles self-links and repeats.
func (p *pipeline) mergeLinks(links iterate.Source[string, link]) *iterate.Pairs[edge, link] {
	return run(p, iterate.Job[string, link, edge, link, link]{Name: "links", Map: p.foldLink, Reduce: p.mergeRepeats}, links)
}

func (p *pipeline) foldLink(_ string, l link, out *iterate.Emitter[edge, link]) error {
	switch e := (edge{p.nodeName(l.source), p.nodeName(l.target)}); {
	case e.source == "" || e.target == "":
		out.Count(badTarget, int64(l.copies))
	case l.external:
		out.Count(external, int64(l.copies))
	case e.source == e.target && !p.KeepSelfLinks:
		out.Count(selfLink, int64(l.copies))
	default:
		l.source, l.target, l.home = "", "", ""
		out.Emit(e, l)
	}
	return nil
}

func (p *pipeline) mergeRepeats(_ edge, links iter.Seq[link], out *iterate.Output[link]) error {
	use := func(l link) {
		if out.Emit(l); p.evaporates(l) {
			out.Count(evaporated, 1)
		} else {
			out.Count(usedLink, 1)
		}
	}
	var first link
	var copies int64
	for l := range links {
		if p.KeepRepeats {
			use(l)
			continue
		}
		if copies == 0 || compareLinks(l, first) < 0 {
			first = l
		}
		copies += int64(l.copies)
	}
	if copies > 0 {
		use(first)
		out.Count(repeated, copies-1)
	}
	return nil
}

func (o Options) evaporates(l link) bool { return l.noFollow && o.NoFollow == Evaporate }
