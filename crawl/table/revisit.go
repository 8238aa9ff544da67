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

const hashBytes = 8

// keep identifies a capture by all that it says, so that adding it again changes nothing.
func keep(c captured.Capture) (k kept, encoded []byte) {
	encoded = c.AppendHead(nil)
	said := encoded
	if c.Digest == "" {
		said = slices.Concat(encoded, c.Body)
	}
	hash := sha256.Sum256(said)
	return kept{c, string(append(stamp(c.Date).appendTo(captures.key(Key(c.URL))), hash[:hashBytes]...)[1:])}, c.AppendLinks(encoded)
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
			// The best comes first: a true original, and then by the order of captured.Compare.
			asByte := map[bool]byte{true: 1}
			key := stamp(k.Date).appendTo(append(digests.key(string(c)), asByte[k.Rescued], ^byte(k.Kind)))
			key = binary.BigEndian.AppendUint32(append(key, asByte[k.SecondHand]), ^k.Checksum)
			for _, b := range append([]byte(k.URL), 0) {
				key = append(key, ^b)
			}
			each(append(key, k.id[len(k.id)-hashBytes:]...), k.keyIn(captures))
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

// withoutRescued drops those of a row's revisits that another of its captures stands for.
func withoutRescued(all []kept) []kept {
	rescued := map[string]bool{}
	for _, k := range all {
		if k.Rescued {
			rescued[k.Original.URL] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(k kept) bool { return rescued[k.id] })
}

// A finder finds originals by the rules of package crawl. It remembers the row that it last looked in.
type finder struct {
	*facts
	row string
	// The first has only true originals, and the second also rescued revisits.
	choices [2]struct {
		originals []kept
		history   captured.History
	}
}

// originalOf takes a rescued revisit only for want of any other, so that a rescue takes no revisit from its original.
func (f *finder) originalOf(revisit kept) (original kept, found bool) {
	var best kept
	if revisit.Digest != "" && !revisit.Original.NotModified {
		if key := f.bestWith(revisit.Digest); key != nil {
			best = f.decode(key, f.first(key))
		}
	}
	for i := range f.choices {
		if best.id != "" && (i > 0 || !best.Rescued) && revisit.TakesAfter(best.Capture) {
			return best, true
		}
		f.lookIn(Key(revisit.OriginalURL()))
		if number, found := f.choices[i].history.OriginalOf(revisit.Capture); found {
			return f.choices[i].originals[number], true
		}
	}
	return kept{}, false
}

func (f *finder) lookIn(row string) {
	if row == f.row {
		return
	}
	*f = finder{facts: f.facts, row: row}
	for _, k := range f.capturesOf(row) {
		for i := range f.choices {
			if c := &f.choices[i]; !k.IsRevisit() && (i > 0 || !k.Rescued) {
				c.originals = append(c.originals, k)
				c.history.Add(k.Capture)
			}
		}
	}
}
