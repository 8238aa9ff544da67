package crawl

import (
	"hash/crc32"
	"iter"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/internal/codec"
)

// A linkPacker compresses a page's links in chunks, so that jobs which only
// pass them on do not pay for each, and none holds them all unpacked.
type linkPacker struct{ codec.Codec[[]page.Link] }

func (p *linkPacker) pack(c *capture, links iter.Seq[page.Link]) {
	const chunkBytes, linkBytes = 128 << 10, 48
	var chunk []page.Link
	bytes := 0
	flush := func() {
		packed := s2.Encode(nil, p.Append(nil, &chunk))
		c.links, c.checksum = append(c.links, slices.Clone(packed)), crc32.Update(c.checksum, crc32.IEEETable, packed)
		c.linkCount, chunk, bytes = c.linkCount+len(chunk), chunk[:0], 0
	}
	for l := range links {
		chunk = append(chunk, l)
		if bytes += len(l.Href) + len(l.Anchor) + linkBytes; bytes >= chunkBytes {
			flush()
		}
	}
	if len(chunk) > 0 {
		flush()
	}
}

// unpack numbers the links from 0.
func (p *linkPacker) unpack(c capture, each func(place int, l page.Link)) error {
	place := 0
	for _, packed := range c.links {
		encoded, err := s2.Decode(nil, packed)
		if err != nil {
			return err
		}
		var chunk []page.Link
		p.Decode(encoded, &chunk)
		for _, l := range chunk {
			each(place, l)
			place++
		}
	}
	return nil
}
