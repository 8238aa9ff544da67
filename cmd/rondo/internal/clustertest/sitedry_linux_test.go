package clustertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADryRunOfAGraphTellsWhatWouldRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "eu")
	w.staff("eu-1")
	w.staff("us-1")
	prints := func(job *process, want string) {
		t.Helper()
		if got := job.exits(0).read("stdout"); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	edges := w.put("edges.txt", []byte("1 2\n2 3\n"), []byte("3 1\n1 3\n"))
	prints(w.across(t, edges, "pagerank", "--dry-run", "--plan", "global"), "loading would use the plan local")

	w.alone(t, edges, "convert", "-o", filepath.Join(w.sites["eu"].dir, "g.rondo")).exits(0)
	store, table := inputs{"eu": {"g.rondo"}}, filepath.Join(t.TempDir(), "edges.tsv")
	prints(w.across(t, store, "convert", "--dry-run", "-o", table), "nothing to predict")
	if _, err := os.Stat(table); err == nil {
		t.Error("a dry run has written its output")
	}
	w.across(t, store, "pagerank", "--plan", "distributed").exits(2).says("does not suit a .rondo store")
	w.across(t, store, "pagerank").prints(w.alone(t, edges, "pagerank"))
	w.isTidy()
}
