package table

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/captured"
)

// present is the value of a key that says all by itself.
var present = []byte{plainCell}

// keep identifies a capture by all that it says, so that adding it again changes nothing.
func keep(c captured.Capture) (k kept, encoded []byte) {
	encoded = c.AppendHead(nil)
	hash := sha256.Sum256(encoded)
	return kept{c, string(append(stamp(c.Date).appendTo(captures.key(Key(c.URL))), hash[:8]...)[1:])}, c.AppendLinks(encoded)
}

func (k kept) row() string { return k.id[:strings.IndexByte(k.id, 0)] }

// A clue is a digest or a URL, by which a revisit may find its original. It has no 0.
type clue string

func digestClue(digest string) clue { return clue("d" + strings.ReplaceAll(digest, "\x00", "")) }
func rowClue(row string) clue       { return clue("u" + row) }

// clues returns those that a revisit looks for, or that an original has.
func (k kept) clues() []clue {
	clues := []clue{rowClue(Key(k.OriginalURL()))}
	if !k.IsRevisit() {
		clues[0] = rowClue(k.row())
	}
	if k.Digest != "" && (!k.IsRevisit() || !k.Original.NotModified) {
		clues = append(clues, digestClue(k.Digest))
	}
	return clues
}

// index gives each of a capture's keys in digests and revisits, with its value.
func (k kept) index(each func(key, value []byte)) {
	for _, c := range k.clues() {
		if k.IsRevisit() {
			each(append(revisits.key(string(c)), k.id...), present)
		} else if c[0] == 'd' {
			// The best comes first, by the order of captured.Compare.
			key := stamp(k.Date).appendTo(append(digests.key(string(c)), ^byte(k.Kind)))
			key = binary.BigEndian.AppendUint32(append(key, map[bool]byte{true: 1}[k.SecondHand]), ^k.Checksum)
			for _, b := range append([]byte(k.URL), 0) {
				key = append(key, ^b)
			}
			each(append(key, k.id[len(k.id)-8:]...), k.keyIn(captures))
		}
	}
}

// lookingFor visits the rows of the revisits that have a clue.
func (f *facts) lookingFor(c clue, each func(row string)) {
	prefix := revisits.key(string(c))
	f.each(prefix, func(key, _ []byte) bool {
		each(string(rowOf(key[len(prefix)-1:])))
		return true
	})
}

// bestWith returns the key of the best original that has a digest, or nil.
func (f *facts) bestWith(digest string) []byte {
	return f.first(digests.key(string(digestClue(digest))))
}

// A finder finds originals by the rules of package crawl. It remembers the row that it last looked in.
type finder struct {
	*facts
	row       string
	originals []kept
	history   captured.History
}

func (f *finder) originalOf(revisit kept) (original kept, found bool) {
	if revisit.Digest != "" && !revisit.Original.NotModified {
		if key := f.bestWith(revisit.Digest); key != nil {
			if original = f.decode(key, f.first(key)); revisit.TakesAfter(original.Capture) {
				return original, true
			}
		}
	}
	if row := Key(revisit.OriginalURL()); row != f.row {
		f.row, f.history, f.originals = row, captured.History{}, slices.DeleteFunc(f.capturesOf(row), kept.IsRevisit)
		for _, original := range f.originals {
			f.history.Add(original.Capture)
		}
	}
	number, found := f.history.OriginalOf(revisit.Capture)
	if !found {
		return kept{}, false
	}
	return f.originals[number], true
}
