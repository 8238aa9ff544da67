package frog

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rondo/rondo/iterate"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type keyed struct {
	source string
	Row
}

// A reading is all that a job sees that may skip many bad records.
type reading struct {
	rows []keyed
	bad  []string
	err  error
}

func readAll(t testing.TB, source iterate.Source[string, Row]) (r reading) {
	t.Helper()
	keep := func(source string, row Row, _ *iterate.Emitter[int, int]) error {
		r.rows = append(r.rows, keyed{source, row})
		return nil
	}
	on := iterate.Local{Threads: 1, SkipBad: 1 << 20, Skipped: func(fault error) { r.bad = append(r.bad, fault.Error()) }}
	pairs, err := iterate.Mapper[string, Row, int, int]{Map: keep}.Run(t.Context(), source, on)
	if r.err = err; err == nil {
		pairs.Close()
	}
	return r
}

func save(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readText(t testing.TB, content string) reading {
	t.Helper()
	return readAll(t, Source("", "", save(t, content)))
}
