package shuffle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A disk keeps its files in memory, where a test can spoil them.
type disk struct{ files []*diskFile }

type diskFile struct {
	data   []byte
	closed bool
}

func (d *disk) create() (File, error) {
	d.files = append(d.files, new(diskFile))
	return d.files[len(d.files)-1], nil
}

func (f *diskFile) WriteAt(p []byte, offset int64) (int, error) {
	f.data = append(f.data[:offset], p...)
	return len(p), nil
}

func (f *diskFile) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(f.data).ReadAt(p, offset)
}

func (f *diskFile) Close() error {
	f.closed = true
	return nil
}

type record struct{ key, value string }

func byKey(a, b record) int { return strings.Compare(a.key, b.key) }

// awkwardKey has few letters, and lengths around those of a word and of a clipped key.
func awkwardKey(random *rand.Rand) string {
	stem := []int{0, 0, 0, 5, 12, clipBytes - 2, 300}[random.IntN(7)]
	key := bytes.Repeat([]byte{0xff}, stem)
	for range random.IntN(6) {
		key = append(key, "\x00\x01a\xff"[random.IntN(4)])
	}
	return string(key)
}

func sortInto(t rapid.TB, spool *Spool, records []record, memory int) []Run {
	var s Sorter
	s.Start(spool, memory)
	for _, r := range records {
		if err := s.Add([]byte(r.key), []byte(r.value)); err != nil {
			t.Fatal(err)
		}
	}
	runs, err := s.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

type cursor interface {
	Next() bool
	Record() (key, value []byte)
	io.Closer
}

func drain[C cursor](c C, err error) (all []record, _ error) {
	if err != nil {
		return nil, err
	}
	for c.Next() {
		key, value := c.Record()
		all = append(all, record{string(key), string(value)})
	}
	return all, c.Close()
}

func TestAnyRangeMatchesAStableSort(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		records := make([]record, rapid.IntRange(0, 3000).Draw(t, "records"))
		for i := range records {
			records[i] = record{awkwardKey(random), fmt.Sprint(i)}
			if random.IntN(500) == 0 {
				records[i].value += strings.Repeat("v", random.IntN(100_000))
			}
		}
		if rapid.Bool().Draw(t, "already sorted") {
			slices.SortStableFunc(records, byKey)
		}
		d := new(disk)
		store := &Store{Memory: rapid.SampledFrom([]int64{0, 20_000, 1 << 30}).Draw(t, "blocks"), Create: d.create}
		spool := store.NewSpool()
		runs := sortInto(t, spool, records, rapid.SampledFrom([]int{2000, 50_000, 1 << 20}).Draw(t, "buffer"))
		slices.SortStableFunc(records, byKey)

		memory := rapid.SampledFrom([]int{0, 20_000, 1 << 30}).Draw(t, "merge memory")
		from, to := []byte(awkwardKey(random)), []byte(awkwardKey(random))
		for _, keys := range []Range{{}, {From: from}, {To: to}, {from, to}, {from, append(slices.Clip(from), 0)}} {
			want := slices.DeleteFunc(slices.Clone(records), func(r record) bool {
				return r.key < string(keys.From) || keys.To != nil && r.key >= string(keys.To)
			})
			got, err := drain(store.Merge(ctx, runs, keys, memory))
			ahead, aheadErr := drain(store.MergeAhead(ctx, runs, keys, memory))
			if err != nil || aheadErr != nil || !slices.Equal(got, want) || !slices.Equal(ahead, want) {
				t.Fatalf("%q: got %d and %d records (%v, %v), want %d", keys, len(got), len(ahead), err, aheadErr, len(want))
			}
		}
		spool.Close()
		if slices.ContainsFunc(d.files, func(f *diskFile) bool { return !f.closed }) || store.held.Load() != 0 {
			t.Fatalf("a file, or %d bytes of memory, were not freed", store.held.Load())
		}
	})
}

func TestALongRunKeepsFewMarksAndStillSeeks(t *testing.T) {
	const records = 20 * mostMarks
	d := new(disk)
	store := &Store{Create: d.create}
	var w Writer
	w.Start(store.NewSpool())
	w.blockBytes = 1
	for i := range records {
		if err := w.Add(fmt.Appendf(nil, "%05d", i), nil); err != nil || len(w.marks) > mostMarks {
			t.Fatal(err, len(w.marks))
		}
	}
	if err := w.Add([]byte("0"), nil); !errors.Is(err, errOrder) {
		t.Errorf("a lower key gave %v", err)
	}
	runs, _ := w.Finish(nil)
	clear(d.files[0].data[:len(d.files[0].data)/4]) // a reader that did not seek would meet this
	got, err := drain(store.Merge(t.Context(), runs, Range{[]byte("07001"), []byte("07003")}, 0))
	if err != nil || !slices.Equal(got, []record{{key: "07001"}, {key: "07002"}}) {
		t.Error(got, err)
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	var records []record
	for i := range 300 {
		records = append(records, record{fmt.Sprint(i * 7919 % 1000), fmt.Sprint(i)})
	}
	d := new(disk)
	store := &Store{Create: d.create}
	runs := sortInto(t, store.NewSpool(), records, 4000)
	file, keys := d.files[0], Range{From: []byte("2")} // so that the marks are read too
	sound := slices.Clone(file.data)
	for at := range sound {
		for _, spoiled := range [][]byte{sound[:at], slices.Concat(sound[:at], []byte{sound[at] ^ 1<<(at%8)}, sound[at+1:])} {
			file.data = spoiled
			if _, err := drain(store.MergeAhead(t.Context(), runs, keys, 1<<20)); !errors.Is(err, ErrDamaged) {
				t.Fatalf("damage at %d of %d gave %v", at, len(sound), err)
			}
		}
	}
}

func TestAheadCanBeLeftEarly(t *testing.T) {
	records := slices.Repeat([]record{{"key", strings.Repeat("v", 1000)}}, 5000)
	store := &Store{Memory: 1 << 30}
	ahead, err := store.MergeAhead(t.Context(), sortInto(t, store.NewSpool(), records, 1<<20), Range{}, 1<<20)
	if err != nil || !ahead.Next() || ahead.Close() != nil || ahead.Close() != nil {
		t.Error(err, ahead.Close())
	}
}
