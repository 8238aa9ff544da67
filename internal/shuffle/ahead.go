package shuffle

import "context"

// An Ahead is a [Cursor] that merges on a goroutine of its own.
type Ahead struct {
	source       *Cursor
	stop         context.CancelFunc
	filled, used chan []byte

	batch, rest []byte
	key, value  []byte
	ended       bool
}

// MergeAhead is [Store.Merge] for a reader that has work of its own to do.
func (s *Store) MergeAhead(ctx context.Context, runs []Run, keys Range, memory int) (*Ahead, error) {
	ctx, stop := context.WithCancel(ctx)
	source, err := s.Merge(ctx, runs, keys, memory)
	if err != nil {
		stop()
		return nil, err
	}
	const batches = 3
	a := &Ahead{source: source, stop: stop, filled: make(chan []byte, batches), used: make(chan []byte, batches)}
	for range batches - 1 { // the reader starts with the other
		a.used <- nil
	}
	go a.fill()
	return a, nil
}

func (a *Ahead) fill() {
	const batchBytes = 256 << 10
	defer close(a.filled)
	for more := true; more; {
		batch := (<-a.used)[:0]
		for more && len(batch) < batchBytes {
			if more = a.source.Next(); more {
				key, value := a.source.Record()
				batch = appendRecord(batch, key, value)
			}
		}
		a.filled <- batch
	}
}

// Next is [Cursor.Next].
func (a *Ahead) Next() bool {
	for len(a.rest) == 0 {
		if a.ended = a.ended || !a.nextBatch(); a.ended {
			return false
		}
	}
	a.key, a.value, a.rest = cutRecord(a.rest)
	return true
}

func (a *Ahead) nextBatch() (ok bool) {
	a.used <- a.batch
	a.batch, ok = <-a.filled
	a.rest = a.batch
	return ok
}

// Record is [Cursor.Record].
func (a *Ahead) Record() (key, value []byte) { return a.key, a.value }

// Close is [Cursor.Close].
func (a *Ahead) Close() error {
	a.stop()
	if !a.ended {
		for a.nextBatch() {
		}
		// Whatever stopped the merge lay beyond what was read.
		a.ended, a.source.err = true, nil
	}
	return a.source.Close()
}
