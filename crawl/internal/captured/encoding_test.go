package captured

import (
	"reflect"
	"slices"
	"testing"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
)

func FuzzDecode(f *testing.F) {
	c := Capture{URL: "https://a.org/", Kind: fetch.Page, Date: -5, Digest: "sha1:00", Verbatim: true, Response: Response{Status: 200, NotHTML: true}}
	c.Pack(slices.Values([]page.Link{{Href: "x", Anchor: "y", NoFollow: true}}))
	encoded := c.AppendLinks(c.AppendHead(nil))
	if back := NewDecoder(encoded).Capture(); !reflect.DeepEqual(back, c) {
		f.Fatalf("got %+v, want %+v", back, c)
	}
	f.Add(encoded)
	f.Add(encoded[:9])
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = EachLink(data, func(page.Link) {}) // it must only end
		in := NewDecoder(data)
		if c := in.Capture(); in.Err() == nil {
			if back := NewDecoder(c.AppendLinks(c.AppendHead(nil))).Capture(); !reflect.DeepEqual(back, c) {
				t.Fatalf("got %+v, want %+v", back, c)
			}
		}
	})
}
