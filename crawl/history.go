package crawl

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// A revisit that its digest does not settle is looked for in the history of its URL.

func keyByURL(_ string, c capture, out *iterate.Emitter[string, capture]) error {
	out.Emit(c.originalURL(), c)
	return nil
}

// fillFromSameURL holds some revisits at a time, and goes over the originals
// again to fill them, so as to hold none of their links.
func fillFromSameURL(_ string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	const mostWaiting = 2048
	var h history
	revisitsOf, waiting := map[int][]capture{}, 0
	fill := func() {
		number := 0
		for original := range all {
			if len(revisitsOf) == 0 {
				break
			}
			for _, revisit := range revisitsOf[number] {
				out.Emit(revisit.filledFrom(original))
			}
			delete(revisitsOf, number)
			number++
		}
	}
	for c := range all {
		if isOriginal(c) {
			h.add(c)
		} else if number, found := h.originalOf(c); !found {
			leaveRevisit(c, out)
		} else {
			revisitsOf[number] = append(revisitsOf[number], c)
			if waiting++; waiting%mostWaiting == 0 {
				fill()
			}
		}
	}
	fill()
	return nil
}

// A history is the originals of one URL, which all come before its revisits.
type history struct {
	all, ok  []version // ok are those with a 2xx status
	byDigest map[string]int
}

type version struct {
	number           int
	date             int64
	kind             fetch.Kind
	checksum         uint32
	status           int
	digest, location string
}

func (h *history) add(c capture) {
	h.all = append(h.all, version{len(h.all), c.date, c.kind, c.checksum, c.response.status, c.digest, c.response.location})
}

func (h *history) sort() {
	slices.SortFunc(h.all, func(a, b version) int {
		return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.kind, b.kind), cmp.Compare(a.digest, b.digest),
			cmp.Compare(a.checksum, b.checksum), cmp.Compare(a.status, b.status), cmp.Compare(a.location, b.location))
	})
	h.byDigest = map[string]int{}
	for _, v := range h.all {
		if h.byDigest[v.digest] = v.number; (response{status: v.status}).isOK() {
			h.ok = append(h.ok, v)
		}
	}
}

// originalOf takes the latest version by the date that the revisit names, or
// by its own, unless their digests differ.
func (h *history) originalOf(c capture) (number int, found bool) {
	if h.byDigest == nil {
		h.sort()
	}
	hasDigest := c.digest != "" && !c.original.notModified
	if number, found := h.byDigest[c.digest]; found && hasDigest {
		return number, true
	}
	const second = 1e6 // some writers round the date that they refer to
	versions, by := h.all, c.date
	if c.original.notModified || c.response.isOK() {
		versions = h.ok
	}
	if c.original.date != 0 {
		by = c.original.date/second*second + second - 1
	}
	later := sort.Search(len(versions), func(i int) bool { return versions[i].date > by })
	if later == 0 {
		return 0, false
	}
	v := versions[later-1]
	algorithm, _, _ := strings.Cut(c.digest, ":")
	// What was not modified may refer to an earlier revisit, and so miss the date.
	missed := c.original.date != 0 && v.date <= by-second && !c.original.notModified
	return v.number, !missed && (!hasDigest || !strings.HasPrefix(v.digest, algorithm+":"))
}
