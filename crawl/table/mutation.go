package table

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/internal/input"
)

// The limits on a cell of your own.
const mostNameBytes, mostValueBytes = 32 << 10, 64 << 20

// A Mutation is changes to one row, which [Table.Apply] makes in order, and all or none.
type Mutation struct {
	Row     string
	changes []mutationStep
}

type mutationStep struct {
	Cell
	deletes bool
}

// Put sets a column's value from a time on. The zero time is that of Apply. The value must not change until then.
func (m *Mutation) Put(column string, at time.Time, value []byte) {
	m.changes = append(m.changes, mutationStep{Cell: Cell{Column: column, Time: at, Value: value}})
}

// End makes a column gone from a time on. Its earlier versions stay.
func (m *Mutation) End(column string, at time.Time) {
	m.changes = append(m.changes, mutationStep{Cell: Cell{Column: column, Time: at, Gone: true}})
}

// Delete removes all versions of one whole column, never of a family.
func (m *Mutation) Delete(column string) {
	m.changes = append(m.changes, mutationStep{Cell{Column: column}, true})
}

// Apply changes one row. Cells that are put in a crawl's families change no graph, and a later Add may replace them.
func (t *Table) Apply(m Mutation) error {
	leave, err := t.users.enter()
	if err != nil {
		return err
	}
	defer leave()
	batch, now := t.db.NewBatch(), stampOf(time.Now(), 0)
	for _, step := range m.changes {
		step.Row = m.Row
		key, value, err := step.encode(now)
		if err == nil && step.deletes {
			lower, upper := startingWith(m.Row + "\x00" + step.Column + "\x00").in(groupOf(step.Column))
			err = batch.DeleteRange(lower, upper, nil)
		} else if err == nil {
			err = batch.Set(key, value, nil)
		}
		if err != nil {
			return err
		}
	}
	t.changed.Store(true)
	return t.watch.await(func() error { return cmp.Or(batch.Commit(pebble.Sync), batch.Close()) })
}

func (c Cell) encode(now stamp) (key, value []byte, _ error) {
	for _, name := range [...]string{c.Row, c.Column} {
		if name == "" || len(name) > mostNameBytes || strings.Contains(name, "\x00") {
			return nil, nil, fmt.Errorf("%s cannot name a row or a column, which takes 1 byte to %d KiB and no NUL", input.Quote(name), mostNameBytes>>10)
		}
	}
	if len(c.Value) > mostValueBytes {
		return nil, nil, fmt.Errorf("the value of %s is past the limit of %d MiB", input.Quote(c.Column), mostValueBytes>>20)
	}
	key, value = c.stored(now)
	return key, value, nil
}

// stored has no limit on the row, since an export's URLs have none.
func (c Cell) stored(now stamp) (key, value []byte) {
	if key = cellKey(c.Row, c.Column, stampOf(c.Time, now)); c.Gone {
		return key, []byte{goneCell}
	}
	return key, append([]byte{plainCell}, c.Value...)
}
