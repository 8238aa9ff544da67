package wat

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/rondo/rondo/crawl/internal/page"
)

// HTML is what the writer of a WAT found in a page.
type HTML struct {
	Head struct {
		Title, Base values
		Metas       []struct{ Name, Content string }
		Link        []struct{ URL, Rel string }
	}
	Links []struct{ Path, URL, Text, Rel string }
}

// entitiesDecodedSince is when Common Crawl's writer began to decode them.
var entitiesDecodedSince = time.Date(2019, time.July, 8, 0, 0, 0, 0, time.UTC).UnixMicro()

// Without its semicolon, a name is likelier to be part of a query.
var entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?[0-9A-Za-z]+;`) })

// Content is that of a page fetched at a date, in microseconds. It is empty if h is nil.
func (h *HTML) Content(date int64) *page.Content {
	if h == nil {
		return &page.Content{}
	}
	decode := func(text string) string {
		if date >= entitiesDecodedSince || !strings.Contains(text, "&") {
			return text
		}
		return entity().ReplaceAllStringFunc(text, html.UnescapeString)
	}
	c := &page.Content{Title: page.Tidy(decode(h.Head.Title.first())), Base: decode(h.Head.Base.first())}
	for _, link := range h.Head.Link {
		if page.HasKeyword([]byte(link.Rel), "canonical") {
			c.Canonical = decode(link.URL)
			break
		}
	}
	for _, meta := range h.Head.Metas {
		c.NoFollow = c.NoFollow || page.HasKeyword([]byte(meta.Name), "robots") && page.ForbidsFollowing([]byte(meta.Content))
	}
	for _, link := range h.Links {
		if link.Path == "A@/href" || link.Path == "AREA@/href" {
			c.Links = append(c.Links, page.Link{
				Href: decode(link.URL), Anchor: page.Tidy(decode(link.Text)), NoFollow: page.WithholdsRank([]byte(link.Rel)),
			})
		}
	}
	return c
}
