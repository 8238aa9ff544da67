package site

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const (
	base = "https://a.test/"
	html = "<!DOCTYPE html><title>A</title>"
)

// A tree has the content at each path. One such as "-> target" is a symbolic link.
type tree map[string]string

func (f tree) write(t testing.TB) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, content := range f {
		path := filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func crawl(t testing.TB, source fetch.Source, memory int64) (map[string]fetch.Record, error) {
	t.Helper()
	found := map[string]fetch.Record{}
	keep := func(url string, record fetch.Record, _ *iterate.Emitter[int, int]) error {
		if _, again := found[url]; again {
			return errors.New("the URL comes twice")
		}
		record.HTML = slices.Clone(record.HTML)
		found[url] = record
		return nil
	}
	pairs, err := iterate.Mapper[string, fetch.Record, int, int]{Map: keep}.Run(t.Context(), source, iterate.Local{Threads: 1, Memory: memory})
	if err == nil {
		pairs.Close()
	}
	return found, err
}

// expect takes URLs without the base.
func expect(t *testing.T, source fetch.Source, want map[fetch.Kind][]string) map[string]fetch.Record {
	t.Helper()
	found, err := crawl(t, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	got := map[fetch.Kind][]string{}
	for url, record := range found {
		got[record.Kind] = append(got[record.Kind], strings.TrimPrefix(url, base))
	}
	for kind := range fetch.Page + 1 {
		if got, want := slices.Sorted(slices.Values(got[kind])), slices.Sorted(slices.Values(want[kind])); !slices.Equal(got, want) {
			t.Errorf("of the kind %d: got %q, want %q", kind, got, want)
		}
	}
	return found
}

func expectError(t *testing.T, source fetch.Source, memory int64, complaint string) {
	t.Helper()
	if _, err := crawl(t, source, memory); err == nil || !strings.Contains(err.Error(), complaint) {
		t.Errorf("got %v, want %q", err, complaint)
	}
}
