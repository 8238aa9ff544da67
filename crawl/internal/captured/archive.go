package captured

import (
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// Wishes say how a table wants a crawl to be read.
type Wishes struct {
	// Date is for captures that have none. Without it, they are an error.
	Date int64
	// Compress, unless nil, makes a page's Body. Many goroutines call it at once.
	Compress func(html []byte) []byte
}

// An Archive is a table at one time.
type Archive interface {
	// Source has each URL's latest capture, as Archived, and no revisit.
	iterate.Source[string, Capture]
	// Links gives those of one that have a whole URL. Many goroutines call it at once.
	Links(c Capture, each func(page.Link)) error
	Close()
}
