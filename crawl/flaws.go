package crawl

import (
	"context"
	"iter"

	"github.com/rondo/rondo/iterate"
)

// A Flaw is a link that a graph hides, since it was left out or led elsewhere. Repeats count once.
type Flaw struct {
	Source, Target string
	// Via, unless empty, is the URL that was written, and that redirects towards the target.
	Via string
	// NoFollow holds whatever [Options.NoFollow] made of it. External is true only under [Options.Internal].
	NoFollow, External bool
}

// Flaws gives them to a sink, in byte order of source and then target. It resolves the
// links again, but reads no input. A host graph has none.
func (l *Links) Flaws(ctx context.Context, sink func(Flaw) error) error {
	if l.findFlaws == nil {
		return nil
	}
	return l.findFlaws(ctx, sink)
}

func (o Options) findFlaws(ctx context.Context, w web, sink func(Flaw) error) error {
	o.NoFollow, o.KeepRepeats = Follow, false
	p := newPipeline(ctx, o)
	defer p.closeAllBut(nil)
	marked := lookUp(p, "redirects", p.resolveLinks(w.pages), w.aliases.keyOf, w.aliases.redirects, func(l *link, end string) {
		if end != "" {
			l.via = l.target
		}
	})
	flaws := run(p, iterate.Job[string, link, edge, link, link]{
		Name: "flaws",
		Map: func(_ string, l link, out *iterate.Emitter[edge, link]) error {
			if e := (edge{p.nodeName(l.source), p.nodeName(l.target)}); e.source != "" && e.target != "" && e.source != e.target {
				out.Emit(e, link{via: l.via, noFollow: l.noFollow, external: l.external})
			}
			return nil
		},
		Reduce: keepFlaw,
	}, p.markExternal(p.redirectLinks(marked, w.aliases), w.hosts))
	if p.err != nil {
		return p.err
	}
	return flaws.Each(ctx, func(e edge, l link) error { return sink(Flaw{e.source, e.target, l.via, l.noFollow, l.external}) })
}

// keepFlaw lets a link that is followed beat one that is not.
func keepFlaw(_ edge, repeats iter.Seq[link], out *iterate.Output[link]) error {
	all := link{noFollow: true}
	for l := range repeats {
		all.via, all.noFollow, all.external = max(all.via, l.via), all.noFollow && l.noFollow, l.external
	}
	if all != (link{}) {
		out.Emit(all)
	}
	return nil
}
