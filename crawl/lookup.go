package crawl

import (
	"hash/crc32"
	"iter"

	"github.com/rondo/rondo/iterate"
)

// An entry is a table's answer, or else a record that wants one.
type entry[V any] struct {
	answer string
	record V
}

// lookUp applies a table's answer, or "", to each record whose key is not "".
// Only those records are shuffled. A nil table leaves all as they are.
func lookUp[V any](p *pipeline, name string, records iterate.Source[string, V], key func(V) string,
	table iterate.Source[string, string], apply func(record *V, answer string),
) iterate.Source[string, V] {
	if table == nil {
		return records
	}
	answers := iterate.Transform(table, func(key, answer string, put func(string, entry[V]) error) error {
		return put(key, entry[V]{answer: answer})
	})
	questions := iterate.Transform(records, func(_ string, record V, put func(string, entry[V]) error) error {
		return put(key(record), entry[V]{record: record})
	})
	answered := run(p, iterate.Job[string, entry[V], string, entry[V], V]{
		Name: name,
		Map: func(key string, e entry[V], out *iterate.Emitter[string, entry[V]]) error {
			if key != "" {
				out.Emit(key, e)
			}
			return nil
		},
		Reduce: func(_ string, entries iter.Seq[entry[V]], out *iterate.Output[V]) error {
			answer := ""
			for e := range entries {
				if e.answer != "" {
					answer = e.answer
					continue
				}
				apply(&e.record, answer)
				out.Emit(e.record)
			}
			return nil
		},
	}, iterate.Concat(answers, questions))
	return iterate.Concat(only(records, func(record V) bool { return key(record) == "" }), answered)
}

// A keyFilter tells, in bounded memory, most of the keys that a table lacks.
type keyFilter []uint64

func newKeyFilter(keys int64) keyFilter { return make(keyFilter, min(keys, 1<<17)) }

func (f keyFilter) place(key string) (word *uint64, bit uint64) {
	hash := crc32.ChecksumIEEE([]byte(key))
	return &f[int(hash/64)%len(f)], 1 << (hash % 64)
}

func (f keyFilter) add(key string) {
	word, bit := f.place(key)
	*word |= bit
}

func (f keyFilter) mayHave(key string) bool {
	word, bit := f.place(key)
	return *word&bit != 0
}
