package columns

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// Usual finds a source and a target by their names, or returns -1 twice.
// Of several, it takes the nearest two that end alike, as source_id and
// target_id do. Failing whole names, it takes two that differ only in a usual
// first or last word, as from_user_id and to_user_id do.
func Usual(names [][]byte) (source, target int) {
	if source, target = nearestPair(names, roleOf, 2*rows.MaxColumns); source >= 0 {
		return source, target
	}
	return nearestPair(names, roleOfWord, rows.MaxColumns)
}

// rivalsOf returns the columns that could be the ends instead of a pair that only a word marks, and that come
// before its last. In user,friend,from_city,to_city, the cities may describe the ends.
func rivalsOf(names [][]byte, pair [2]int, weight int) (rivals [][]byte) {
	if role, _ := roleOf(nameAt(names, pair[Source])); pair[Source] < 0 || role != noRole {
		return nil
	}
	for at, name := range names[:max(pair[Source], pair[Target])] {
		mentionsRole := slices.ContainsFunc(wordsOf(name), func(word string) bool { role, _ := roleOf([]byte(word)); return role != noRole })
		if at != weight && !mentionsRole && !NumbersRows(name) && !DatesRows(name) {
			rivals = append(rivals, name)
		}
	}
	return rivals
}

// nearestPair finds two ends less than within apart. Unlike suffixes count as
// a distance of [rows.MaxColumns].
func nearestPair(names [][]byte, role func([]byte) (int, string), within int) (source, target int) {
	type column struct {
		at     int
		suffix string
	}
	var found [noRole][]column
	for at, field := range names {
		if r, suffix := role(field); r != noRole && len(found[r]) < 16 {
			found[r] = append(found[r], column{at, suffix})
		}
	}
	source, target = -1, -1
	best := within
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
		case "source", "src", "from", "origin", "sender", "citing", "caller", "follower", "node1", "vertex1", "id1":
			return Source, suffix
		case "target", "tgt", "dst", "dest", "destination", "to", "receiver", "recipient", "cited", "callee", "followee", "node2", "vertex2", "id2":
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

// roleOfWord returns what the first or last word of a name says, and the rest.
func roleOfWord(field []byte) (role int, rest string) {
	words := wordsOf(field)
	if len(words) < 2 {
		return noRole, ""
	}
	role, suffix := roleOf([]byte(words[0]))
	others := words[1:]
	if last := len(words) - 1; role > Target {
		role, suffix = roleOf([]byte(words[last]))
		others = words[:last]
	}
	// Pairs such as valid_from and valid_to describe an edge or its ends.
	switch others[len(others)-1] {
	case "valid", "effective", "active", "date", "time", "timestamp", "year", "type", "count", "port":
		return noRole, ""
	}
	return role, strings.Join(others, "") + suffix
}

// wordsOf splits from_user_id and fromUserId alike, in lower case.
func wordsOf(field []byte) []string {
	var spaced []rune
	var previous rune
	for _, c := range string(field) {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(c)), c
	}
	return strings.FieldsFunc(string(spaced), isMark)
}

func isMark(c rune) bool { return strings.ContainsRune(" _-.:#", c) }

// NumbersRows says whether a name is usual for a column that numbers the rows.
func NumbersRows(name []byte) bool { return numbersRows(string(name)) }

// DatesRows says whether a name is usual for a column of times.
func DatesRows(name []byte) bool {
	return slices.Contains([]string{"date", "time", "datetime", "timestamp"}, PlainName(name)) || strings.HasSuffix(strings.ToLower(string(name)), "_at")
}

// PlainName drops case, and the marks that join or decorate words.
func PlainName(field []byte) string {
	return strings.Map(func(c rune) rune {
		if isMark(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, string(field))
}
