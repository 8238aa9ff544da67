package rows_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/rows"
)

type stock struct {
	Item  string
	Count uint8
}

var errUnlucky = errors.New("unlucky")

func list(t *testing.T, on iterate.Local, paths ...string) (items []string, counters map[string]int64, err error) {
	t.Helper()
	pairs, err := iterate.Mapper[rows.Place, stock, string, int64]{Map: func(at rows.Place, s stock, out *iterate.Emitter[string, int64]) error {
		if s.Count == 13 {
			return errUnlucky
		}
		out.Emit(s.Item, at.Row)
		return nil
	}}.Run(t.Context(), rows.Of[stock](rows.Options{}, paths...), on)
	if err != nil {
		return nil, nil, err
	}
	defer pairs.Close()
	err = pairs.Each(t.Context(), func(item string, _ int64) error {
		items = append(items, item)
		return nil
	})
	return items, pairs.Counters, err
}

func TestBadRowsInEachFormat(t *testing.T) {
	dir := t.TempDir()
	text, typed := filepath.Join(dir, "a.csv"), filepath.Join(dir, "b.parquet")
	const content = "Stock\nitem,count\nnails,many\nbolts,2\nnuts,13\nscrews\npins,5\n"
	if err := errors.Join(os.WriteFile(text, []byte(content), 0o600),
		table.Of("item", "count", maps.All(map[string]int{"rivets": 256})).Save(t.Context(), typed)); err != nil {
		t.Fatal(err)
	}
	if _, _, err := list(t, iterate.Local{}, text); err == nil || !strings.Contains(err.Error(), `a.csv:3: column 2 ("count"): "many"`) {
		t.Errorf("with no skipping: %v", err)
	}

	var skipped []error
	items, counters, err := list(t, iterate.Local{Threads: 1, SkipBad: 4, Skipped: func(fault error) { skipped = append(skipped, fault) }}, text, typed)
	if err != nil || !slices.Equal(items, []string{"bolts", "pins"}) || len(skipped) != 4 || !errors.Is(skipped[1], errUnlucky) {
		t.Fatalf("got %q, skipped %q, error %v", items, skipped, err)
	}
	for i, place := range []string{"a.csv:3:", "a.csv:5:", "a.csv:6:", "b.parquet:1:"} {
		if !strings.Contains(skipped[i].Error(), place) {
			t.Errorf("%q lacks %s", skipped[i], place)
		}
	}
	info, err := os.Stat(typed)
	if err != nil || counters["map_input_bytes"] != int64(len(content))+info.Size() {
		t.Errorf("counters %v, error %v", counters, err)
	}
}

func TestDamageIsNotSkipped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	if err := os.WriteFile(path, []byte("item,count\n\"nails,1\nbolts,2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := list(t, iterate.Local{SkipBad: 9}, path); err == nil || !strings.Contains(err.Error(), "a.csv:2: the quote") {
		t.Fatal(err)
	}
}
