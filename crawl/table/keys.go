package table

import (
	"encoding/binary"
	"math"
	"strings"
	"time"
)

// A group is the first byte of some keys. Each lies apart from the others, so that a
// reader passes over those it does not need. docs/page-table.md describes them.
type group byte

// In these, a key goes on with row, 0, column, 0 and a stamp.
const (
	anchors  group = 'a'
	contents group = 'c'
	links    group = 'l'
	metadata group = 'm'
	ranks    group = 'r'
	others   group = 'u'
)

// The others hold the facts that those follow from.
const (
	// captures has all that was added, and bodies their HTML: by row, 0, a stamp and a hash.
	captures group = 'o'
	bodies   group = 'b'
	// heads has the capture that counts at each time, and resolved its links: by row, 0 and a stamp.
	heads    group = 'v'
	resolved group = 'k'
	// digests leads to the best original that has one, and revisits to the rows that look for a digest or a URL.
	digests  group = 'd'
	revisits group = 'w'
	// rankings has a stamp for each.
	rankings group = 't'
)

var cellGroups = [...]group{anchors, contents, links, metadata, ranks, others}

func groupOf(column string) group {
	switch family, _, _ := strings.Cut(column, ":"); family {
	case "anchor", "contents", "links", "meta", "rank":
		return group(family[0])
	}
	return others
}

// A cell's value starts with one of these.
const (
	plainCell = 'v'
	goneCell  = 'g'
	// bodyCell is followed by a key in bodies.
	bodyCell = 'b'
)

// A stamp is microseconds since 1970.
type stamp int64

const (
	stampBytes       = 8
	always, forever  = stamp(math.MinInt64), stamp(math.MaxInt64)
	descendingStamps = math.MaxInt64
)

func stampOf(t time.Time, ifZero stamp) stamp {
	if t.IsZero() {
		return ifZero
	}
	return stamp(t.UnixMicro())
}

func (s stamp) time() time.Time { return time.UnixMicro(int64(s)).UTC() }

// appendTo sorts the latest first.
func (s stamp) appendTo(key []byte) []byte {
	return binary.BigEndian.AppendUint64(key, uint64(s)^descendingStamps)
}

func stampAtEnd(key []byte) stamp {
	return stamp(binary.BigEndian.Uint64(key[len(key)-stampBytes:]) ^ descendingStamps)
}

// key ends each part with a 0.
func (g group) key(parts ...string) []byte {
	size := 1 + stampBytes
	for _, part := range parts {
		size += len(part) + 1
	}
	key := append(make([]byte, 0, size), byte(g))
	for _, part := range parts {
		key = append(append(key, part...), 0)
	}
	return key
}

func cellKey(row, column string, at stamp) []byte {
	return at.appendTo(groupOf(column).key(row, column))
}

// A span is the keys of a group from one up to another, without the group's byte. With no end, it has all the rest.
type span struct{ from, end string }

func startingWith(prefix string) span {
	end := []byte(prefix)
	for len(end) > 0 && end[len(end)-1] == 0xff {
		end = end[:len(end)-1]
	}
	if len(end) > 0 {
		end[len(end)-1]++
	}
	return span{prefix, string(end)}
}

func rowSpan(row string) span { return startingWith(row + "\x00") }

func (s span) has(key string) bool { return key >= s.from && (s.end == "" || key < s.end) }

// within returns what two spans share, which may be nothing.
func (s span) within(other span) span {
	if s.from = max(s.from, other.from); s.end == "" || other.end != "" && other.end < s.end {
		s.end = other.end
	}
	if s.end != "" {
		s.from = min(s.from, s.end)
	}
	return s
}

func (s span) in(g group) (lower, upper []byte) {
	if s.end == "" {
		return append([]byte{byte(g)}, s.from...), []byte{byte(g) + 1}
	}
	return append([]byte{byte(g)}, s.from...), append([]byte{byte(g)}, s.end...)
}
