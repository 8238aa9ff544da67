package crawl

import (
	"cmp"
	"iter"
	"net/http"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

func isRevisit(c capture) bool  { return c.kind == fetch.Revisit }
func isOriginal(c capture) bool { return c.kind != fetch.Revisit }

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
			last = run(p, join, iterate.Concat(originals, only(last, isRevisit)))
			all = append(all, only(last, isOriginal))
		}
	}
	p.counters[withoutOriginal] += last.Counters[revisitsLeft]
	return iterate.Concat(all...)
}

func keyByDigest(_ string, c capture, out *iterate.Emitter[string, capture]) error {
	switch {
	case isRevisit(c) && c.original.notModified:
		out.Emit("", c)
	case isRevisit(c) || c.digest != "":
		out.Emit(c.digest, c)
	}
	return nil
}

func fillFromSameDigest(_ string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	var best capture // of a kind below any original's
	for c := range all {
		switch {
		case isOriginal(c) && cmp.Or(cmp.Compare(c.kind, best.kind), compareCaptures(c, best)) > 0:
			best = c
		case isOriginal(c):
		// All redirects share one empty body, so that says nothing of a revisit without headers.
		case best.url == "", !c.hasHeaders() && best.linkCount == 0 && best.url != c.originalURL():
			leaveRevisit(c, out)
		default:
			out.Emit(c.filledFrom(best))
		}
	}
	return nil
}

func leaveRevisit(c capture, out *iterate.Output[capture]) {
	out.Emit(c)
	out.Count(revisitsLeft, 1)
}

func (c capture) originalURL() string { return cmp.Or(c.original.url, c.url) }

func (c capture) hasHeaders() bool {
	return c.response.status != 0 && c.response.status != http.StatusNotModified
}

func (c capture) filledFrom(original capture) capture {
	filled := original
	filled.url, filled.date = c.url, c.date
	if !c.hasHeaders() {
		if original.url != c.originalURL() {
			filled.response = response{status: original.response.status} // the rest was said of another URL
		}
		return filled
	}
	switch filled.response = c.response; {
	case fetch.Redirects(c.response.status, c.response.location):
		filled.kind = fetch.Redirect
	case !c.response.isOK() || c.response.notHTML || original.kind != fetch.Page:
		filled.kind = fetch.Other
	}
	return filled
}
