package columns

import (
	"strings"
	"unicode"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// Usual finds a source and a target by their names, or returns -1 twice.
// Of several, it takes the nearest two that end alike, as source_id and
// target_id do.
func Usual(names [][]byte) (source, target int) {
	type column struct {
		at     int
		suffix string
	}
	var found [noRole][]column
	for at, field := range names {
		if r, suffix := roleOf(field); r != noRole && len(found[r]) < 16 {
			found[r] = append(found[r], column{at, suffix})
		}
	}
	source, target = -1, -1
	best := 2 * rows.MaxColumns
	for _, s := range found[Source] {
		for _, t := range found[Target] {
			distance := max(s.at-t.at, t.at-s.at)
			if s.suffix != t.suffix {
				distance += rows.MaxColumns
			}
			if distance < best {
				source, target, best = s.at, t.at, distance
			}
		}
	}
	return source, target
}

// roleOf returns what the name of a column says that it holds.
func roleOf(field []byte) (role int, suffix string) {
	name := PlainName(field)
	for _, suffix := range []string{"", "id", "node", "nodeid", "vertex", "index", "name", "url", "page"} {
		stem, ok := strings.CutSuffix(name, suffix)
		if !ok {
			continue
		}
		switch stem {
		case "source", "src", "from", "origin", "sender", "citing", "follower", "node1", "vertex1", "id1":
			return Source, suffix
		case "target", "tgt", "dst", "dest", "destination", "to", "receiver", "recipient", "cited", "followee", "node2", "vertex2", "id2":
			return Target, suffix
		case "weight":
			return Weight, suffix
		}
		// Alone, these two are as likely to be nodes.
		if suffix != "" && stem == "start" {
			return Source, suffix
		} else if suffix != "" && stem == "end" {
			return Target, suffix
		}
	}
	return noRole, ""
}

// PlainName drops case, and the marks that join or decorate words.
func PlainName(field []byte) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(" _-.:#", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, string(field))
}
