package records

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets/internal/rows/readtest"
)

func TestMain(m *testing.M) {
	readtest.FixSeed()
	os.Exit(m.Run())
}

type sale struct {
	City   string
	Amount float64 `column:"amount in EUR"`
	Note   *string
}

// A result is all that a caller sees who skips bad rows.
type result[T any] struct {
	records  []T
	rows     []int64
	bad      []string
	splits   int
	advanced int64
	err      error
}

func readAll[T any](ctx context.Context, table *Table[T]) (r result[T]) {
	splits, err := table.Splits(ctx)
	r.splits, r.err = len(splits), err
	for i := 0; i < len(splits) && r.err == nil; i++ {
		r.err = splits[i].Read(ctx, func(n int64) { r.advanced += n }, func(at Place, record T, bad error) error {
			if bad != nil {
				r.bad = append(r.bad, fmt.Sprintf("%d: %v", at.Row, bad))
			} else {
				r.records, r.rows = append(r.records, record), append(r.rows, at.Row)
			}
			return nil
		})
	}
	return r
}

func save(t readtest.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatalf("%v", err)
	}
	return path
}

func read[T any](t *testing.T, o Options, content string) result[T] {
	t.Helper()
	return readAll(t.Context(), Of[T](o, save(t, t.TempDir(), "f.csv", content)))
}

func (r result[T]) has(t readtest.T, want ...T) {
	t.Helper()
	if r.err != nil || len(r.bad) > 0 || !reflect.DeepEqual(r.records, want) && len(r.records)+len(want) > 0 {
		t.Fatalf("got %.2000s, bad rows %q and error %v; want %.2000s", fmt.Sprintf("%#v", r.records), r.bad, r.err, fmt.Sprintf("%#v", want))
	}
}

func (r result[T]) fails(t readtest.T, words ...string) {
	t.Helper()
	for _, word := range words {
		if r.err == nil || !strings.Contains(r.err.Error(), word) {
			t.Fatalf("got %v, bad rows %q and error %v; want an error with %q", r.records, r.bad, r.err, word)
		}
	}
}

// skips expects one bad row among so many good ones.
func (r result[T]) skips(t readtest.T, good int, words ...string) {
	t.Helper()
	for _, word := range words {
		if r.err != nil || len(r.records) != good || len(r.bad) != 1 || !strings.Contains(r.bad[0], word) {
			t.Fatalf("got %v, bad rows %q and error %v; want %d records and a bad row with %q", r.records, r.bad, r.err, good, word)
		}
	}
}
