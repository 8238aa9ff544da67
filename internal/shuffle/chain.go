package shuffle

import "bytes"

// A Range is the keys from From up to, but not including, To. A nil To is no end.
type Range struct{ From, To []byte }

// A chain is runs that follow one another in key order, and so need no merging.
type chain struct {
	runs         []Run
	largestBlock int
}

// chainsOf leaves out the runs that have no key in the range.
func chainsOf(runs []Run, keys Range) (chains []chain) {
	var last []byte
	for _, run := range runs {
		if !run.mayHave(keys) {
			continue
		}
		if len(chains) == 0 || !surelyAtMost(last, run.first) {
			chains = append(chains, chain{})
		}
		c := &chains[len(chains)-1]
		c.runs, c.largestBlock, last = append(c.runs, run), max(c.largestBlock, run.largestBlock), run.last
	}
	return chains
}

// LargestBlock returns the most that a reader of a range holds for one run.
func LargestBlock(runs []Run, keys Range) (bytes int) {
	for i := range runs {
		if runs[i].mayHave(keys) {
			bytes = max(bytes, runs[i].largestBlock)
		}
	}
	return bytes
}

func (r *Run) mayHave(keys Range) bool {
	return !surelyBelow(r.last, keys.From) && (keys.To == nil || bytes.Compare(r.first, keys.To) < 0)
}

// A reader steps through a chain, with one block in memory.
type reader struct {
	key, value []byte
	rest       []byte // of the block
	done       bool

	runs    []Run // the first is being read, if open
	open    bool
	address int64
	buffer  []byte
}

func (r *reader) advance(c *Cursor) {
	if len(r.rest) > 0 {
		r.key, r.value, r.rest = cutRecord(r.rest)
	} else {
		r.nextBlock(c)
	}
}

// nextBlock stops at the first record that is not below the cursor's range.
func (r *reader) nextBlock(c *Cursor) {
	for len(r.runs) > 0 && c.err == nil {
		run := &r.runs[0]
		switch c.err = c.ctx.Err(); {
		case c.err != nil:
		case !r.open:
			r.address, c.err = run.seek(c.keys.From, &c.marks, &c.room)
			r.open = true
		case r.address == run.marks:
			r.runs, r.open = r.runs[1:], false
		default:
			r.rest, r.address, c.err = run.spool.read(r.address, run.largestBlock, &r.buffer, &c.room)
			for len(r.rest) > 0 {
				if r.key, r.value, r.rest = cutRecord(r.rest); bytes.Compare(r.key, c.keys.From) >= 0 {
					return
				}
			}
		}
	}
	r.done, r.rest = true, nil
}
