package runtime

import (
	"context"
	"math"
	"slices"

	"github.com/rondo/rondo/internal/shuffle"
)

// records is all that has no fixed size and changes while a job runs.
type records struct {
	merger
	sent      []shuffle.Run // by the stage before, in the order of its tasks
	sentSheaf *sheaf
	lists     []*sheaf
	nextSent  *sheaf
	nextLists []*sheaf
}

// A sheaf is what all the tasks of a stage sent, or wrote to one list.
type sheaf struct {
	spools []*shuffle.Spool // by thread
	runs   [][]shuffle.Run  // by task
}

// Close does nothing to nil.
func (s *sheaf) Close() {
	if s == nil {
		return
	}
	for _, spool := range s.spools {
		spool.Close()
	}
}

type merger struct {
	store  *shuffle.Store
	memory int
}

func (m merger) merge(ctx context.Context, runs []shuffle.Run, keys Range) (Cursor, error) {
	cursor, err := m.store.Merge(ctx, runs, shuffle.Range(keys), m.memory)
	if err != nil {
		return nil, err
	}
	return cursor, nil
}

func newRecords(temp Storage, b budget) *records {
	create := func() (shuffle.File, error) { return temp.CreateTemp() }
	return &records{merger: merger{&shuffle.Store{Memory: b.blocks, Create: create}, b.share / 4}, sentSheaf: &sheaf{}}
}

func (r *records) startStage(lists, tasks, threads int, listMemory int64) {
	newSheaf := func(memory int64) *sheaf {
		s := &sheaf{runs: make([][]shuffle.Run, tasks)}
		for range threads {
			spool := r.store.NewSpool()
			spool.Limit(memory / int64(threads))
			s.spools = append(s.spools, spool)
		}
		return s
	}
	r.nextSent = newSheaf(math.MaxInt64)
	for range lists {
		r.nextLists = append(r.nextLists, newSheaf(listMemory))
	}
}

// replace puts what a stage wrote in the place of what it read.
func (r *records) replace() {
	r.sentSheaf.Close()
	r.sentSheaf, r.sent, r.nextSent = r.nextSent, slices.Concat(r.nextSent.runs...), nil
	for i, list := range r.nextLists {
		if i == len(r.lists) {
			r.lists = append(r.lists, nil)
		}
		r.lists[i].Close()
		r.lists[i] = list
	}
	r.nextLists = nil
}

const spilledBytes = "spilled_bytes"

// count comes after a stage's tasks, and before replace.
func (r *records) count(m *meter) {
	for _, run := range slices.Concat(r.nextSent.runs...) {
		m.Count("shuffle_records", run.Records)
		m.Count("shuffle_bytes", run.Bytes)
	}
	if spilled := r.store.Spilled.Swap(0); spilled > 0 {
		m.Count(spilledBytes, spilled)
	}
}

func (r *records) close() {
	for _, s := range slices.Concat(r.lists, r.nextLists, []*sheaf{r.sentSheaf, r.nextSent}) {
		s.Close()
	}
}

// takeOutput leaves the job's result for the caller to close.
func (r *records) takeOutput() (taken *sheaf) {
	if len(r.lists) > 0 {
		taken, r.lists[0] = r.lists[0], nil
	} else {
		taken, r.sentSheaf = r.sentSheaf, nil
	}
	return taken
}
