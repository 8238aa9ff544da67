package iterate

import (
	"bytes"
	"iter"
	"slices"

	"github.com/rondo/rondo/runtime"
)

// A group reads sorted records one key at a time. The first of a key's values
// are held in memory. Any others stream past, and are read anew if the job's
// code goes over them again.
type group[V any] struct {
	session *session
	values  coder[V]
	open    func(runtime.Range) (runtime.Cursor, error)
	prefix  int // the bytes of a partition's number before each key

	cursor runtime.Cursor
	next   []byte // the key of the cursor's record
	more   bool   // it has one

	key     []byte
	held    []byte
	ends    []int // of the values in held
	long    bool  // held is not all of them
	claimed bool  // the cursor has moved past held

	// all is the current key's values.
	all iter.Seq[V]
	// records and bytes count those that the cursor has passed.
	records, bytes int64
}

const mostHeldBytes = 128 << 10

// openGroup's result must be closed. A failure goes to the session.
func openGroup[V any](s *session, values coder[V], open func(runtime.Range) (runtime.Cursor, error), keys runtime.Range, prefix int) *group[V] {
	g := &group[V]{session: s, values: values, open: open, prefix: prefix}
	g.all = g.yieldAll
	var err error
	if g.cursor, err = open(keys); err != nil {
		s.fail(err)
	} else {
		g.advance()
	}
	return g
}

func (g *group[V]) close() {
	if g.cursor != nil {
		g.session.fail(g.cursor.Close())
	}
}

func (g *group[V]) advance() {
	if g.more = g.cursor.Next(); g.more {
		g.next, _ = g.cursor.Record()
	} else {
		g.close()
	}
}

// peek returns the next key, if there is one. It is valid until take.
func (g *group[V]) peek() (key []byte, ok bool) {
	if !g.more {
		return nil, false
	}
	return g.next[g.prefix:], true
}

// take makes a key current, with no values if it is not the next one.
func (g *group[V]) take(key []byte) {
	g.held, g.ends, g.long, g.claimed, g.records, g.bytes = g.held[:0], g.ends[:0], false, false, 0, 0
	if next, ok := g.peek(); !ok || !bytes.Equal(next, key) {
		return
	}
	g.key = append(g.key[:0], g.next...)
	for more := true; more; more = g.pass() {
		if g.long = len(g.held)+8*len(g.ends) > mostHeldBytes; g.long {
			return
		}
		_, value := g.cursor.Record()
		g.held = append(g.held, value...)
		g.ends = append(g.ends, len(g.held))
	}
}

// pass moves on from one of the key's records, and says whether another follows.
func (g *group[V]) pass() bool {
	key, value := g.cursor.Record()
	g.records, g.bytes = g.records+1, g.bytes+int64(len(key)+len(value))
	g.advance()
	return g.atKey()
}

func (g *group[V]) atKey() bool { return g.more && bytes.Equal(g.next, g.key) }

// leave passes any of the key's values that were not read.
func (g *group[V]) leave() {
	for more := g.long && g.atKey(); more && g.session.err == nil; {
		more = g.pass()
	}
}

func (g *group[V]) yieldAll(yield func(V) bool) {
	start := 0
	for _, end := range g.ends {
		if !yield(g.values.decode(g.held[start:end])) {
			return
		}
		start = end
	}
	switch {
	case g.claimed:
		g.yieldAgain(yield)
	case g.long:
		g.claimed = true
		for more := true; more; more = g.pass() {
			if _, value := g.cursor.Record(); !yield(g.values.decode(value)) {
				return
			}
		}
	}
}

func (g *group[V]) yieldAgain(yield func(V) bool) {
	cursor, err := g.open(runtime.Range{From: g.key, To: append(slices.Clip(g.key), 0)})
	if err != nil {
		g.session.fail(err)
		return
	}
	defer func() { g.session.fail(cursor.Close()) }()
	for n := 0; cursor.Next(); n++ {
		if _, value := cursor.Record(); n >= len(g.ends) && !yield(g.values.decode(value)) {
			return
		}
	}
}

// countInput counts the current key as reduced.
func (g *group[V]) countInput() {
	counts := &g.session.counts
	counts[reduceInputKeys]++
	counts[reduceInputRecords] += g.records
	counts[reduceInputBytes] += g.bytes
}
