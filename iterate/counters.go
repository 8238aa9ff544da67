package iterate

import (
	"fmt"
	"slices"
	"strings"
)

// The built-in counters, in the order of counterNames.
const (
	mapInputRecords = iota
	mapInputBytes
	mapOutputRecords
	mapOutputBytes
	reduceInputKeys
	reduceInputRecords
	reduceInputBytes
	reduceOutputRecords
	reduceOutputBytes
)

// counterNames ends with those that the executor counts.
var counterNames = [...]string{
	"map_input_records", "map_input_bytes", "map_output_records", "map_output_bytes",
	"reduce_input_keys", "reduce_input_records", "reduce_input_bytes", "reduce_output_records", "reduce_output_bytes",
	"shuffle_records", "shuffle_bytes", "spilled_bytes", "skipped_records",
}

// maxCounters catches a job that makes a counter of each key.
const maxCounters = 1000

// counters gathers a task's counts between reports to the executor.
type counters struct {
	counts [len(counterNames)]int64
	own    map[string]*int64
}

func (c *counters) find(name string) (*int64, error) {
	count := c.own[name]
	switch {
	case count != nil:
		return count, nil
	case slices.Contains(counterNames[:], name):
		return nil, fmt.Errorf("the counter %q is built in; choose another name", name)
	case len(c.own) == maxCounters:
		return nil, fmt.Errorf("a task has more than the limit of %d counters; emit such names as keys", maxCounters)
	case c.own == nil:
		c.own = map[string]*int64{}
	}
	count = new(int64)
	c.own[strings.Clone(name)] = count // a name may be part of a large input
	return count, nil
}

func (c *counters) moveTo(count func(name string, n int64)) {
	for i, n := range c.counts {
		count(counterNames[i], n)
	}
	clear(c.counts[:])
	for name, n := range c.own {
		count(name, *n)
		*n = 0
	}
}
