// Package captured has what a crawl found at a URL, for package crawl and for the table that keeps it.
package captured

import (
	"cmp"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
)

// A Capture is what a crawl found at a URL at one time. Its hrefs are as they
// are written, since a revisit may bring the same content to another URL.
type Capture struct {
	URL    string
	Kind   fetch.Kind
	Date   int64
	Digest string
	// Verbatim says that its URLs are to be taken as they stand.
	Verbatim bool
	// SecondHand says that another program parsed it, as for a WAT file.
	SecondHand bool

	Response  Response
	Content   page.Content // without the links
	Links     [][]byte     // see [Capture.Pack]
	LinkCount int
	Checksum  uint32 // of links

	Original struct { // of a revisit
		URL         string
		Date        int64
		NotModified bool
	}

	// Rescued says that it stands for a revisit whose original a table has removed. Original.URL then has that one's id.
	Rescued bool

	// Alias is the URL that it redirects to, or its canonical one, if that is to be followed.
	Alias Alias
	// Name is its page's, once the alias has been followed.
	Name string

	// Body is its compressed HTML, if a table wants that. Archived says that a table has its links.
	Body     []byte
	Archived bool
}

// An Alias says that a URL stands for another.
type Alias struct {
	To        string
	Canonical bool // or else a redirect
}

// IsTooLarge says whether a long base would be repeated in too many short links.
func (c Capture) IsTooLarge() bool {
	return !c.Verbatim && c.LinkCount*(len(c.URL)+len(c.Content.Base)) > 4*fetch.MaxPageBytes
}

// A Response is what its headers say.
type Response struct {
	Status              int
	Location, Canonical string
	NoFollow, NotHTML   bool
}

// IsOK is for a 2xx status.
func (r Response) IsOK() bool { return r.Status/100 == 2 }

// Compare puts the later one last, and leaves no tie to the order of the inputs.
func Compare(a, b Capture) int {
	return cmp.Or(
		cmp.Compare(a.Date, b.Date), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Digest, b.Digest),
		CompareBools(b.SecondHand, a.SecondHand), cmp.Compare(a.Checksum, b.Checksum),
		cmp.Compare(a.URL, b.URL), cmp.Compare(a.Response.Status, b.Response.Status),
		cmp.Compare(a.Response.Location, b.Response.Location), cmp.Compare(a.Response.Canonical, b.Response.Canonical),
		cmp.Compare(a.Content.Title, b.Content.Title), cmp.Compare(a.Content.Base, b.Content.Base),
		cmp.Compare(a.Content.Canonical, b.Content.Canonical), cmp.Compare(a.Content.Encoding, b.Content.Encoding),
		CompareBools(a.NoFollow(), b.NoFollow()), CompareBools(a.Verbatim, b.Verbatim),
	)
}

// NoFollow covers all of its links.
func (c Capture) NoFollow() bool { return c.Response.NoFollow || c.Content.NoFollow }

// CompareBools puts false first.
func CompareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
