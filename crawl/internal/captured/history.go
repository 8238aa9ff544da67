package captured

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
)

// A History is the originals of one URL, which all come before its revisits.
type History struct {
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

// Add numbers them from 0.
func (h *History) Add(c Capture) {
	h.all = append(h.all, version{len(h.all), c.Date, c.Kind, c.Checksum, c.Response.Status, c.Digest, c.Response.Location})
}

func (h *History) sort() {
	slices.SortFunc(h.all, func(a, b version) int {
		return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.kind, b.kind), cmp.Compare(a.digest, b.digest),
			cmp.Compare(a.checksum, b.checksum), cmp.Compare(a.status, b.status), cmp.Compare(a.location, b.location))
	})
	h.byDigest = map[string]int{}
	for _, v := range h.all {
		if h.byDigest[v.digest] = v.number; (Response{Status: v.status}).IsOK() {
			h.ok = append(h.ok, v)
		}
	}
}

// OriginalOf takes the latest version by the date that the revisit names, or
// by its own, unless their digests differ.
func (h *History) OriginalOf(c Capture) (number int, found bool) {
	if h.byDigest == nil {
		h.sort()
	}
	hasDigest := c.Digest != "" && !c.Original.NotModified
	if number, found := h.byDigest[c.Digest]; found && hasDigest {
		return number, true
	}
	const second = 1e6 // some writers round the date that they refer to
	versions, by := h.all, c.Date
	if c.Original.NotModified || c.Response.IsOK() {
		versions = h.ok
	}
	if c.Original.Date != 0 {
		by = c.Original.Date/second*second + second - 1
	}
	later := sort.Search(len(versions), func(i int) bool { return versions[i].date > by })
	if later == 0 {
		return 0, false
	}
	v := versions[later-1]
	algorithm, _, _ := strings.Cut(c.Digest, ":")
	// What was not modified may refer to an earlier revisit, and so miss the date.
	missed := c.Original.Date != 0 && v.date <= by-second && !c.Original.NotModified
	return v.number, !missed && (!hasDigest || !strings.HasPrefix(v.digest, algorithm+":"))
}
