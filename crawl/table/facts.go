package table

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/page"
)

// A pool lends each task's goroutine something of its own. Unlike a sync.Pool, it never drops one.
type pool[T any] struct {
	mu    sync.Mutex
	free  []T
	fresh func() T
}

func newPool[T any](fresh func() T) *pool[T] { return &pool[T]{fresh: fresh} }

func (p *pool[T]) take() T {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) == 0 {
		return p.fresh()
	}
	last := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return last
}

func (p *pool[T]) give(back T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, back)
}

// facts reads the groups that cells follow from. It keeps an iterator in each, since one row is mostly
// near the last. Once it has failed it finds nothing, so that the error is checked once.
type facts struct {
	reader   pebble.Reader
	open     map[group]*pebble.Iterator
	resolver address.Resolver
	err      error
}

// A lender has facts for the tasks of some jobs.
type lender struct {
	*pool[*facts]
	watch *watch
}

func (v view) newLender() lender {
	return lender{newPool(func() *facts { return &facts{reader: v.reader, open: map[group]*pebble.Iterator{}} }), v.watch}
}

func (l lender) lend(use func(*facts)) error {
	f := l.take()
	defer l.give(f)
	use(f)
	err := nameDamage(f.err)
	f.err = nil
	return err
}

func (l lender) close() {
	for _, f := range l.free {
		_ = l.watch.closeAll(slices.Collect(maps.Values(f.open))) // lend has returned any error
	}
}

func (f *facts) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// each visits the keys with a prefix, until visit returns false. That must not look in the same group.
func (f *facts) each(prefix []byte, visit func(key, value []byte) (more bool)) {
	g := group(prefix[0])
	if f.open[g] == nil && f.err == nil {
		lower, upper := span{}.in(g)
		at, err := f.reader.NewIter(&pebble.IterOptions{LowerBound: lower, UpperBound: upper})
		if f.fail(err); err == nil {
			f.open[g] = at
		}
	}
	if f.err != nil {
		return
	}
	at := f.open[g]
	for at.SeekGE(prefix); at.Valid() && bytes.HasPrefix(at.Key(), prefix); at.Next() {
		value, err := at.ValueAndErr()
		if f.fail(err); f.err != nil || !visit(at.Key(), value) {
			break
		}
	}
	f.fail(at.Error())
}

// first returns a copy of the first value with a prefix, or nil.
func (f *facts) first(prefix []byte) (found []byte) {
	f.each(prefix, func(_, value []byte) bool { found = bytes.Clone(value); return false })
	return found
}

func (f *facts) has(prefix []byte) (found bool) {
	f.each(prefix, func(_, _ []byte) bool { found = true; return false })
	return found
}

// A kept is a capture as it was added. Its id is its key, in captures and in bodies, without the group.
type kept struct {
	captured.Capture
	id string
}

func (k kept) keyIn(g group) []byte { return append([]byte{byte(g)}, k.id...) }

func (f *facts) decode(key, value []byte) kept {
	in := captured.NewDecoder(value)
	k := kept{in.Capture(), string(key[1:])}
	f.fail(in.Err())
	return k
}

// capturesOf returns a row's, the latest first.
func (f *facts) capturesOf(row string) (all []kept) {
	f.each(captures.key(row), func(key, value []byte) bool {
		all = append(all, f.decode(key, value))
		return true
	})
	return all
}

// linksOf returns the resolved links of a row's version.
func (f *facts) linksOf(row string, at stamp, each func(page.Link)) {
	found := false
	f.each(at.appendTo(resolved.key(row)), func(_, value []byte) bool {
		found = true
		f.fail(captured.EachLink(value[1:], each))
		return false
	})
	if !found {
		f.fail(errors.New("the links of a page are missing from the table"))
	}
}
