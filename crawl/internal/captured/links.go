package captured

import (
	"hash/crc32"
	"iter"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/page"
)

// AppendLink adds to a list that [EachLink] reads.
func AppendLink(list []byte, l page.Link) []byte {
	return AppendText(AppendText(appendFlags(list, l.NoFollow), l.Href), l.Anchor)
}

// EachLink makes one copy of the list, which all the links share.
func EachLink(list []byte, each func(page.Link)) error {
	in := NewDecoder(list)
	for in.More() {
		var l page.Link
		in.flags(&l.NoFollow)
		if l.Href, l.Anchor = in.Text(), in.Text(); in.Err() == nil {
			each(l)
		}
	}
	return in.Err()
}

// Pack compresses links in chunks, so that jobs which only pass them on do not
// pay for each, and none holds them all unpacked.
func (c *Capture) Pack(links iter.Seq[page.Link]) {
	const chunkBytes = 128 << 10
	var chunk []byte
	flush := func() {
		c.Links, c.Checksum = append(c.Links, slices.Clone(s2.Encode(nil, chunk))), crc32.Update(c.Checksum, crc32.IEEETable, chunk)
		chunk = chunk[:0]
	}
	for l := range links {
		c.LinkCount++
		if chunk = AppendLink(chunk, l); len(chunk) >= chunkBytes {
			flush()
		}
	}
	if len(chunk) > 0 {
		flush()
	}
}

// Resolve gives each link in turn, with a whole URL or else the reason that it has none.
func (c Capture) Resolve(resolver *address.Resolver, each func(page.Link, error)) error {
	if !c.Verbatim {
		resolver.SetPage(c.URL, c.Content.Base, c.Content.Encoding)
	}
	for _, packed := range c.Links {
		chunk, err := s2.Decode(nil, packed)
		if err == nil {
			err = EachLink(chunk, func(l page.Link) {
				var fault error
				if !c.Verbatim {
					l.Href, fault = resolver.Resolve(l.Href)
				}
				each(l, fault)
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
