package shuffle

import (
	"bytes"
	"context"
	"math"
)

// A Cursor steps through merged runs.
type Cursor struct {
	ctx  context.Context
	keys Range
	err  error

	readers []reader
	// A tree of losers: node 0 is the winner, and reader i plays at len(readers)+i.
	tree    []player
	started bool

	room, marks []byte
	spool       *Spool // of an earlier pass
}

type player struct {
	word   uint64 // the leading word of its key, which settles most games
	reader int
}

// Merge opens a cursor, which must be closed, on a range of keys. Equal keys
// come in the order of the runs. If one block of each would take more than
// memory bytes, it first merges them into fewer.
func (s *Store) Merge(ctx context.Context, runs []Run, keys Range, memory int) (*Cursor, error) {
	keys = Range{bytes.Clone(keys.From), bytes.Clone(keys.To)}
	chains := chainsOf(runs, keys)
	var spool *Spool
	for fitting(chains, memory) < len(chains) {
		next := s.NewSpool()
		runs, err := mergePass(ctx, chains, keys, memory, next)
		if spool != nil {
			spool.Close()
		}
		if spool = next; err != nil {
			spool.Close()
			return nil, err
		}
		chains = chainsOf(runs, keys)
	}
	c := newCursor(ctx, chains, keys)
	c.spool = spool
	return c, nil
}

// fitting returns how many of the first chains to read at once: two or more, if there are.
func fitting(chains []chain, memory int) int {
	const readerBytes = 256
	for n, c := range chains {
		if memory -= c.largestBlock + readerBytes; memory < 0 && n >= 2 {
			return n
		}
	}
	return len(chains)
}

func mergePass(ctx context.Context, chains []chain, keys Range, memory int, to *Spool) (runs []Run, err error) {
	var w Writer
	for len(chains) > 0 && err == nil {
		n := fitting(chains, memory)
		c := newCursor(ctx, chains[:n], keys)
		chains = chains[n:]
		for w.Start(to); c.Next(); {
			if err := w.add(c.Record()); err != nil {
				return nil, err
			}
		}
		if c.err != nil {
			return nil, c.err
		}
		runs, err = w.Finish(runs)
	}
	return runs, err
}

func newCursor(ctx context.Context, chains []chain, keys Range) *Cursor {
	c := &Cursor{ctx: ctx, keys: keys, readers: make([]reader, max(1, len(chains)))}
	for i, chain := range chains {
		c.readers[i].runs = chain.runs
	}
	// A tiny tree would share a cache line with another thread's.
	c.tree = make([]player, len(c.readers), max(len(c.readers), 8))
	return c
}

// Next moves to the next record. It returns false at the end, or on an error.
func (c *Cursor) Next() bool {
	if c.started {
		c.replay(c.advance(c.tree[0].reader))
	} else {
		c.tree[0], c.started = c.playAll(1), true
	}
	winner := &c.readers[c.tree[0].reader]
	return !winner.done && c.err == nil && (c.keys.To == nil || bytes.Compare(winner.key, c.keys.To) < 0)
}

// Record returns the current record, which is valid until Next.
func (c *Cursor) Record() (key, value []byte) {
	winner := &c.readers[c.tree[0].reader]
	return winner.key, winner.value
}

// Close returns the error that ended Next, if one did. It may be called again.
func (c *Cursor) Close() error {
	if c.spool != nil {
		c.spool.Close()
	}
	return c.err
}

func (c *Cursor) advance(i int) player {
	r := &c.readers[i]
	if r.advance(c); r.done {
		return player{math.MaxUint64, i}
	}
	return player{leadingWord(r.key), i}
}

func (c *Cursor) playAll(node int) (winner player) {
	if node >= len(c.readers) {
		return c.advance(node - len(c.readers))
	}
	winner, loser := c.playAll(2*node), c.playAll(2*node+1)
	if c.before(loser.reader, winner.reader) {
		winner, loser = loser, winner
	}
	c.tree[node] = loser
	return winner
}

func (c *Cursor) replay(winner player) {
	tree := c.tree
	for node := (len(tree) + winner.reader) / 2; node > 0; node /= 2 {
		other := tree[node]
		loses := other.word < winner.word
		if other.word == winner.word {
			loses = c.before(other.reader, winner.reader)
		}
		if loses {
			winner, other = other, winner
		}
		tree[node] = other
	}
	tree[0] = winner
}

func (c *Cursor) before(i, j int) bool {
	a, b := &c.readers[i], &c.readers[j]
	if a.done || b.done {
		return !a.done
	}
	order := bytes.Compare(a.key, b.key)
	return order < 0 || order == 0 && i < j
}
