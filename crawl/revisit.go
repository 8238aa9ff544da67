package crawl

import (
	"cmp"
	"iter"
	"net/http"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

func isRevisit(c capture) bool  { return c.kind == fetch.Revisit }
func isOriginal(c capture) bool { return c.kind != fetch.Revisit }

// fillRevisits gives each revisit its original's content, or leaves it out. It
// looks at the URL that the revisit names, and then anywhere for its digest.
func (p *pipeline) fillRevisits(read *iterate.Pairs[string, capture]) captures {
	if read.Counters[revisitsLeft] == 0 {
		return read
	}
	originals := only(read, isOriginal)
	all, last := []captures{originals}, read
	for _, join := range []iterate.Job[string, capture, string, capture, capture]{
		{Name: "revisits", Map: keyByURL, Reduce: fillFromSameURL},
		{Name: "revisits", Map: keyByDigest, Reduce: fillFromSameDigest},
	} {
		if last.Counters[revisitsLeft] > 0 {
			last = run(p, join, iterate.Concat(originals, only(last, isRevisit)))
			all = append(all, only(last, isOriginal))
		}
	}
	p.counters[withoutOriginal] += last.Counters[revisitsLeft]
	return iterate.Concat(all...)
}

func keyByURL(_ string, c capture, out *iterate.Emitter[string, capture]) error {
	if isRevisit(c) {
		out.Emit(cmp.Or(c.original.url, c.url), c)
	} else {
		out.Emit(c.url, c)
	}
	return nil
}

// fillFromSameURL goes over the originals twice, so as to hold none of their links.
func fillFromSameURL(_ string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	var originals []capture
	revisitsOf := map[int][]capture{}
	for c := range all {
		if isOriginal(c) {
			c.links = nil
			originals = append(originals, c)
			continue
		}
		best := -1
		for i, original := range originals {
			if c.mayRepeat(original) && (best < 0 || c.compareOriginals(original, originals[best]) > 0) {
				best = i
			}
		}
		if best < 0 {
			leaveRevisit(c, out)
		} else {
			revisitsOf[best] = append(revisitsOf[best], c)
		}
	}
	i := 0
	for original := range all {
		if len(revisitsOf) == 0 {
			break
		}
		for _, revisit := range revisitsOf[i] {
			out.Emit(revisit.filledFrom(original))
		}
		delete(revisitsOf, i)
		i++
	}
	return nil
}

// mayRepeat goes by digests if they can be compared, and else by dates.
func (c capture) mayRepeat(original capture) bool {
	const second = 1e6 // some writers round the date that they refer to
	algorithm, _, _ := strings.Cut(c.digest, ":")
	switch {
	case c.digest != "" && !c.original.notModified && strings.HasPrefix(original.digest, algorithm+":"):
		return c.digest == original.digest
	case c.original.date != 0:
		return c.original.date/second == original.date/second
	}
	return original.date <= c.date
}

// compareOriginals puts the likelier one last.
func (c capture) compareOriginals(a, b capture) int {
	sharesDigest := func(original capture) bool { return c.digest != "" && c.digest == original.digest }
	return cmp.Or(compareBools(sharesDigest(a), sharesDigest(b)), compareCaptures(a, b))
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
		case best.url == "":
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

// filledFrom keeps any headers of the revisit's own: all redirects have the same empty body.
func (c capture) filledFrom(original capture) capture {
	filled := original
	filled.url, filled.date = c.url, c.date
	status := c.response.status
	if status == 0 || status == http.StatusNotModified {
		return filled
	}
	filled.response = c.response
	switch {
	case slices.Contains([]int{301, 302, 303, 307, 308}, status) && c.response.location != "":
		filled.kind = fetch.Redirect
	case status/100 != 2 || original.kind != fetch.Page:
		filled.kind = fetch.Other
	}
	return filled
}
