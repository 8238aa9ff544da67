package crawl

import (
	"cmp"
	"iter"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/iterate"
)

func isOriginal(c capture) bool { return !c.IsRevisit() }

// fillRevisits gives each revisit its original's content, or leaves it out. It
// looks anywhere for its digest, and then at the URL that it names.
func (p *pipeline) fillRevisits(read *iterate.Pairs[string, capture]) captures {
	if read.Counters[revisitsLeft] == 0 {
		return read
	}
	originals := only(read, isOriginal)
	all, last := []captures{originals}, read
	for _, join := range []iterate.Job[string, capture, string, capture, capture]{
		{Name: "revisits", Map: keyByDigest, Reduce: fillFromSameDigest},
		{Name: "revisits", Map: keyByURL, Reduce: fillFromSameURL},
	} {
		if last.Counters[revisitsLeft] > 0 {
			last = run(p, join, iterate.Concat(originals, only(last, capture.IsRevisit)))
			all = append(all, only(last, isOriginal))
		}
	}
	p.counters[withoutOriginal] += last.Counters[revisitsLeft]
	return iterate.Concat(all...)
}

func keyByDigest(_ string, c capture, out *iterate.Emitter[string, capture]) error {
	switch {
	case c.IsRevisit() && c.Original.NotModified:
		out.Emit("", c)
	case c.IsRevisit() || c.Digest != "":
		out.Emit(c.Digest, c)
	}
	return nil
}

func fillFromSameDigest(_ string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	var best capture // of a kind below any original's
	for c := range all {
		switch {
		case isOriginal(c) && cmp.Or(cmp.Compare(c.Kind, best.Kind), captured.Compare(c, best)) > 0:
			best = c
		case isOriginal(c):
		case best.URL == "" || !c.TakesAfter(best):
			leaveRevisit(c, out)
		default:
			out.Emit(c.FilledFrom(best))
		}
	}
	return nil
}

func leaveRevisit(c capture, out *iterate.Output[capture]) {
	out.Emit(c)
	out.Count(revisitsLeft, 1)
}
