package captured

import (
	"cmp"
	"net/http"

	"github.com/rondo/rondo/crawl/internal/fetch"
)

// IsRevisit is false for an original.
func (c Capture) IsRevisit() bool { return c.Kind == fetch.Revisit }

// TakesAfter says whether a revisit is filled from the best original with its digest.
// All redirects share one empty body, so that says nothing of a revisit without headers.
func (c Capture) TakesAfter(best Capture) bool {
	return c.hasHeaders() || best.LinkCount > 0 || best.URL == c.OriginalURL()
}

// OriginalURL is where a revisit looks if its digest does not settle it.
func (c Capture) OriginalURL() string { return cmp.Or(c.Original.URL, c.URL) }

func (c Capture) hasHeaders() bool {
	return c.Response.Status != 0 && c.Response.Status != http.StatusNotModified
}

// FilledFrom gives a revisit the content of its original.
func (c Capture) FilledFrom(original Capture) Capture {
	filled := original
	filled.URL, filled.Date = c.URL, c.Date
	if !c.hasHeaders() {
		if original.URL != c.OriginalURL() {
			filled.Response = Response{Status: original.Response.Status} // the rest was said of another URL
		}
		return filled
	}
	switch filled.Response = c.Response; {
	case fetch.Redirects(c.Response.Status, c.Response.Location):
		filled.Kind = fetch.Redirect
	case !c.Response.IsOK() || c.Response.NotHTML || original.Kind != fetch.Page:
		filled.Kind = fetch.Other
	}
	return filled
}
