package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/iterate"
)

// A model is a table as a plain map.
type (
	model map[place]Cell
	place struct {
		row, column string
		day         int
	}
)

func (m model) put(c Cell) { m[place{c.Row, c.Column, c.Time.Day()}] = c }

func (m model) drop(doomed func(place) bool) {
	before := maps.Clone(m)
	maps.DeleteFunc(m, func(p place, _ Cell) bool { _, has := before[p]; return has && doomed(p) })
}

// later counts the versions of a column after one, up to a time.
func (m model) later(p place, at time.Time) (n int) {
	for other, c := range m {
		if other.row == p.row && other.column == p.column && other.day > p.day && (at.IsZero() || !c.Time.After(at)) {
			n++
		}
	}
	return n
}

func inDomain(row, domain string) bool {
	host, _, _ := strings.Cut(strings.TrimPrefix(URL(row), "https://"), "/")
	return domain == "" || host == domain || strings.HasSuffix(host, "."+domain)
}

func (m model) scan(q Query) (lines []string) {
	for _, p := range slices.SortedFunc(maps.Keys(m), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column), b.day-a.day)
	}) {
		family, _, _ := strings.Cut(p.column, ":")
		c := m[p]
		if cmp.Or(q.Row, p.row) == p.row && strings.HasPrefix(p.row, q.Prefix) && inDomain(p.row, q.Domain) &&
			(len(q.Columns) == 0 || slices.Contains(q.Columns, p.column) || slices.Contains(q.Columns, family)) &&
			!c.Time.Before(q.Since) && (q.At.IsZero() || !c.Time.After(q.At)) && m.later(p, q.At) < max(1, q.Versions) && (!c.Gone || q.Versions > 1) {
			lines = append(lines, c.spelt())
		}
	}
	return lines
}

var (
	someRow    = rapid.SampledFrom([]string{"org.a/", "org.a/x", "org.a.www/", "org.ab/", "plain", "\xff"})
	someColumn = rapid.SampledFrom([]string{"meta:x", "meta:xy", "rank", "mine", "mine:1", "miner", "anchor:z", "b"})
	someTime   = rapid.Map(rapid.IntRange(1, 5), day)
	someLimit  = rapid.OneOf(rapid.Just(time.Time{}), someTime)
	someCell   = rapid.Custom(func(t *rapid.T) Cell {
		value := rapid.StringMatching("[ab]{0,2}").Draw(t, "value")
		return Cell{someRow.Draw(t, "row"), someColumn.Draw(t, "column"), someTime.Draw(t, "time"), []byte(value), value == "aa"}
	})
	someQuery = rapid.Custom(func(t *rapid.T) Query {
		return Query{
			Prefix: rapid.SampledFrom([]string{"", "", "org.a", "org.a/x", "\xff"}).Draw(t, "prefix"), Domain: rapid.SampledFrom([]string{"", "", "a.org"}).Draw(t, "domain"),
			Columns: rapid.SliceOfN(rapid.OneOf(someColumn, rapid.Just("meta")), 0, 2).Draw(t, "columns"),
			Since:   someLimit.Draw(t, "since"), At: someLimit.Draw(t, "at"), Versions: rapid.IntRange(0, 3).Draw(t, "versions"),
		}
	})
)

func sourceOf(cells []Cell) iterate.Splits[string, Cell] {
	return iterate.Splits[string, Cell]{{Read: func(_ context.Context, feed *iterate.Feed[string, Cell]) (err error) {
		for _, c := range cells {
			err = cmp.Or(err, feed.Put(c.Row, c))
		}
		return err
	}}}
}

func mutate(t *rapid.T, table *Table, m model) {
	mutation := Mutation{Row: someRow.Draw(t, "row")}
	for _, c := range rapid.SliceOfN(someCell, 0, 4).Draw(t, "cells") {
		switch c.Row = mutation.Row; {
		case string(c.Value) == "bb":
			mutation.Delete(c.Column)
			m.drop(func(p place) bool { return p.row == c.Row && p.column == c.Column })
			continue
		case c.Gone:
			mutation.End(c.Column, c.Time)
		default:
			mutation.Put(c.Column, c.Time, c.Value)
		}
		m.put(c)
	}
	must(t, table.Apply(mutation))
}

func TestRandomOperationsMatchAPlainMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		disk, m, ctx := vfs.NewCrashableMem(), model{}, t.Context()
		table := openOn(t, disk)
		snapshot, _ := table.Snapshot()
		frozen := model{}
		check := func(v view, m model) {
			q := someQuery.Draw(t, "query")
			if got, want := scanned(t, v, q), m.scan(q); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
			q.Row = someRow.Draw(t, "row")
			cells, err := v.Get(ctx, q.Row, q)
			if want := m.scan(q); err != nil || !slices.EqualFunc(cells, want, func(c Cell, line string) bool { return c.spelt() == line }) {
				t.Fatalf("got %v (%v), want %q", cells, err, want)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"":       func(*rapid.T) { check(table.view, m); check(snapshot.view, frozen) },
			"apply":  func(t *rapid.T) { mutate(t, table, m) },
			"apply2": func(t *rapid.T) { mutate(t, table, m) },
			"write": func(t *rapid.T) {
				cells := rapid.SliceOfN(someCell, 0, 20).Draw(t, "cells")
				must(t, table.Write(ctx, sourceOf(cells), nil))
				for _, c := range cells {
					m.put(c)
				}
			},
			"remove": func(t *rapid.T) {
				var err error
				switch row, keep := someRow.Draw(t, "row"), (Keep{rapid.IntRange(0, 2).Draw(t, "versions"), someLimit.Draw(t, "since")}); {
				case keep == Keep{}:
					_, err = table.DeleteDomain(ctx, nil, "a.org")
					m.drop(func(p place) bool { return inDomain(p.row, "a.org") })
				case rapid.Bool().Draw(t, "prune"):
					_, err = table.Prune(ctx, keep, nil)
					before := maps.Clone(m)
					m.drop(func(p place) bool {
						return before.later(p, time.Time{}) >= keep.Versions && (keep.Since.IsZero() || day(p.day).Before(keep.Since))
					})
				default:
					_, err = table.Delete(ctx, nil, row)
					m.drop(func(p place) bool { return p.row == row })
				}
				must(t, err)
			},
			"snapshot": func(*rapid.T) {
				if rapid.Bool().Draw(t, "power cut") {
					disk = disk.CrashClone(vfs.CrashCloneCfg{})
					table = openOn(t, disk)
				}
				snapshot, _ = table.Snapshot()
				frozen = maps.Clone(m)
			},
		})
	})
}

func TestSnapshotsSeeWholeRowsWhileOthersWrite(t *testing.T) {
	table := inMemory(t)
	var all sync.WaitGroup
	for writer := range 2 {
		all.Go(func() {
			for n := 0; ; n++ {
				m := Mutation{Row: fmt.Sprint("row", writer)}
				m.Put("meta:n", day(1), fmt.Append(nil, n))
				m.Put("mine", day(1), fmt.Append(nil, n))
				if err := table.Apply(m); errors.Is(err, ErrClosed) {
					return
				} else if err != nil {
					t.Error(err)
				}
			}
		})
	}
	for seen := map[string]bool{}; len(seen) < 50; {
		snapshot, err := table.Snapshot()
		must(t, err)
		first, live := scanned(t, snapshot.view, Query{}), scanned(t, table.view, Query{})
		for pair := range slices.Chunk(slices.Concat(first, live), 2) {
			if seen[pair[0]] = true; strings.Replace(pair[0], "meta:n", "mine", 1) != pair[1] {
				t.Fatalf("half a change: %q", pair)
			}
		}
		if again := scanned(t, snapshot.view, Query{}); !slices.Equal(again, first) {
			t.Fatalf("a snapshot had %q, and then %q", first, again)
		}
	}
	must(t, table.Close())
	all.Wait()
}

func TestAJobReadsAndWritesATable(t *testing.T) {
	table, cells := inMemory(t), []Cell(nil)
	for n := range 100_000 {
		cells = append(cells, Cell{Row: fmt.Sprint(n / 10), Column: fmt.Sprint("mine:", n%10), Time: day(1)})
	}
	must(t, table.Write(t.Context(), sourceOf(cells), nil))
	source := table.Source(Query{Columns: []string{"mine"}})
	splits, err := source.Splits(t.Context())
	must(t, err)
	copies, err := iterate.Mapper[string, Cell, string, Cell]{Map: func(row string, c Cell, out *iterate.Emitter[string, Cell]) error {
		out.Emit(row, Cell{Column: "copy" + c.Column, Time: day(2)})
		return nil
	}}.Run(t.Context(), source, nil)
	must(t, err)
	defer copies.Close()
	must(t, table.Write(t.Context(), copies, nil))
	if got := len(scanned(t, table.view, Query{Columns: []string{"copymine"}})); got != len(cells) || copies.Counters["map_input_records"] != int64(got) || len(splits) < 3 {
		t.Errorf("%d cells came through %d splits", got, len(splits))
	}
	before := dump(t, table)
	if err := table.Write(t.Context(), sourceOf([]Cell{{Row: "new", Column: "a"}, {Row: "bad\x00", Column: "a"}}), nil); err == nil || dump(t, table) != before {
		t.Errorf("a bad row: %v", err)
	}
}
