package captured

import (
	"encoding/binary"
	"errors"

	"github.com/rondo/rondo/crawl/internal/fetch"
)

// Tables keep these encodings, so they can change only with the version of that format.

// AppendText puts the length first.
func AppendText[Text string | []byte](to []byte, text Text) []byte {
	return append(binary.AppendUvarint(to, uint64(len(text))), text...)
}

func appendFlags(to []byte, flags ...bool) []byte {
	var bits byte
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	return append(to, bits)
}

func (c *Capture) texts() []*string {
	return []*string{
		&c.URL, &c.Digest, &c.Response.Location, &c.Response.Canonical,
		&c.Content.Title, &c.Content.Base, &c.Content.Canonical, &c.Content.Encoding, &c.Original.URL,
	}
}

// AppendHead encodes all that was captured but the links and the body.
func (c Capture) AppendHead(to []byte) []byte {
	to = appendFlags(to, c.Verbatim, c.SecondHand, c.Response.NoFollow, c.Response.NotHTML, c.Content.NoFollow, c.Original.NotModified, c.Rescued)
	for _, n := range [...]int64{int64(c.Kind), c.Date, int64(c.Response.Status), int64(c.LinkCount), int64(c.Checksum), c.Original.Date} {
		to = binary.AppendVarint(to, n)
	}
	for _, text := range c.texts() {
		to = AppendText(to, *text)
	}
	return to
}

// AppendLinks follows AppendHead, and ends the encoding.
func (c Capture) AppendLinks(to []byte) []byte {
	for _, chunk := range c.Links {
		to = AppendText(to, chunk)
	}
	return to
}

// A Decoder has zero values once it has failed.
type Decoder struct {
	rest    string
	damaged bool
}

// NewDecoder copies what it is to decode.
func NewDecoder(encoded []byte) *Decoder { return &Decoder{rest: string(encoded)} }

// ErrDamaged is the error for what cannot be decoded.
var ErrDamaged = errors.New("a record is damaged")

// Err is [ErrDamaged], or nil.
func (d *Decoder) Err() error {
	if d.damaged {
		return ErrDamaged
	}
	return nil
}

// More says whether anything is left.
func (d *Decoder) More() bool { return d.rest != "" }

func (d *Decoder) take(size uint64) (taken string) {
	if size > uint64(len(d.rest)) {
		d.rest, d.damaged = "", true
		return ""
	}
	taken, d.rest = d.rest[:size], d.rest[size:]
	return taken
}

func (d *Decoder) unsigned() uint64 {
	var room [binary.MaxVarintLen64]byte
	n, size := binary.Uvarint(room[:copy(room[:], d.rest)])
	if size <= 0 {
		size = len(d.rest) + 1
	}
	d.take(uint64(size))
	return n
}

func (d *Decoder) signed() int64 {
	n := d.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// Text undoes [AppendText].
func (d *Decoder) Text() string { return d.take(d.unsigned()) }

func (d *Decoder) flags(flags ...*bool) {
	bits := d.take(1)
	for i, flag := range flags {
		*flag = bits != "" && bits[0]>>i&1 == 1
	}
}

// Capture takes the rest as a head, and any links.
func (d *Decoder) Capture() (c Capture) {
	d.flags(&c.Verbatim, &c.SecondHand, &c.Response.NoFollow, &c.Response.NotHTML, &c.Content.NoFollow, &c.Original.NotModified, &c.Rescued)
	c.Kind, c.Date, c.Response.Status = fetch.Kind(d.signed()), d.signed(), int(d.signed())
	c.LinkCount, c.Checksum, c.Original.Date = int(d.signed()), uint32(d.signed()), d.signed()
	for _, text := range c.texts() {
		*text = d.Text()
	}
	for d.More() {
		c.Links = append(c.Links, []byte(d.Text()))
	}
	return c
}
