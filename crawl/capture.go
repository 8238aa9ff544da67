package crawl

import (
	"cmp"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
)

// A capture is what a crawl found at a URL at one time. Its hrefs are as they
// are written, since a revisit may bring the same content to another URL.
type capture struct {
	url    string
	kind   fetch.Kind
	date   int64
	digest string
	// verbatim says that its URLs are to be taken as they stand.
	verbatim bool
	// secondHand says that another program parsed it, as for a WAT file.
	secondHand bool

	response  response
	content   page.Content // without the links
	links     [][]byte     // see linkPacker
	linkCount int
	checksum  uint32 // of links

	original struct { // of a revisit
		url         string
		date        int64
		notModified bool
	}

	// alias is the URL that it redirects to, or its canonical one, if that is to be followed.
	alias alias
	// name is its page's, once the alias has been followed.
	name string
}

// A response is what its headers say.
type response struct {
	status              int
	location, canonical string
	noFollow, notHTML   bool
}

func (r response) isOK() bool { return r.status/100 == 2 }

// compareCaptures puts the later one last, and leaves no tie to the order of the inputs.
func compareCaptures(a, b capture) int {
	return cmp.Or(
		cmp.Compare(a.date, b.date), cmp.Compare(a.kind, b.kind), cmp.Compare(a.digest, b.digest),
		compareBools(b.secondHand, a.secondHand), cmp.Compare(a.checksum, b.checksum),
		cmp.Compare(a.url, b.url), cmp.Compare(a.response.status, b.response.status),
		cmp.Compare(a.response.location, b.response.location), cmp.Compare(a.response.canonical, b.response.canonical),
		cmp.Compare(a.content.Title, b.content.Title), cmp.Compare(a.content.Base, b.content.Base),
		cmp.Compare(a.content.Canonical, b.content.Canonical), cmp.Compare(a.content.Encoding, b.content.Encoding),
		compareBools(a.noFollow(), b.noFollow()), compareBools(a.verbatim, b.verbatim),
	)
}

func (c capture) noFollow() bool { return c.response.noFollow || c.content.NoFollow }

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
