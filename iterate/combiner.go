package iterate

import (
	"github.com/rondo/rondo/internal/combine"
	"github.com/rondo/rondo/runtime"
)

// A combiner folds a task's values for each key before they are sent. The zero
// value has nothing to flush.
//
// Adding floats is not associative, so the records that it folds together must
// not depend on the memory. They get a window that the least memory can afford.
type combiner[V any] struct {
	host   runtime.Host
	values coder[V]
	fold   func(a, b V) V

	table *combine.Table[V] // for values that hold no pointer

	loose      map[string]V // for the others
	looseBytes int          // all that went in, since what a fold leaves is not known
}

const (
	floatWindowBytes = 2 << 20
	looseWindowBytes = 512 << 10
)

func newCombiner[V any](task *runtime.Task, values coder[V], fold func(a, b V) V) combiner[V] {
	c := combiner[V]{host: task.Host, values: values, fold: fold}
	if values.Size < 0 {
		c.loose = map[string]V{}
		return c
	}
	if *task.Cache == nil && values.Floats {
		*task.Cache = combine.New[V](floatWindowBytes)
	} else if *task.Cache == nil {
		*task.Cache = combine.New[V](task.Room / 2)
	}
	c.table = (*task.Cache).(*combine.Table[V])
	c.table.Clear()
	return c
}

func (c *combiner[V]) add(key, encoded []byte) error {
	value, full := c.values.decode(encoded), false
	if c.table != nil {
		full = c.table.Add(key, value, c.fold)
	} else {
		const entryBytes = 32
		if earlier, found := c.loose[string(key)]; found {
			value = c.fold(earlier, value)
		} else {
			c.looseBytes += len(key) + entryBytes
		}
		c.loose[string(key)] = value
		c.looseBytes += len(encoded)
		full = c.looseBytes >= looseWindowBytes
	}
	if full {
		return c.flush()
	}
	return nil
}

// flush sends in any order, since no two keys are equal and all are then sorted.
func (c *combiner[V]) flush() error {
	if c.table != nil {
		defer c.table.Clear()
		for key, value := range c.table.All() {
			if err := c.host.Send(key, c.values.encode(*value)); err != nil {
				return err
			}
		}
	}
	defer clear(c.loose)
	c.looseBytes = 0
	for key, value := range c.loose {
		if err := c.host.Send([]byte(key), c.values.encode(value)); err != nil {
			return err
		}
	}
	return nil
}
