//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rondo/rondo/cmd/rondo/internal/contest"
)

func TestBenchScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/bench",
		Setup: func(env *testscript.Env) error {
			env.Setenv("RONDO_SNAP_MIRROR", "none")
			env.Setenv("RONDO_CACHE", filepath.Join(env.WorkDir, "cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func TestBenchGivesEachRunItsOwnPeakAndLeavesNoFiles(t *testing.T) {
	dir, temporary := t.TempDir(), t.TempDir()
	var large []byte
	for node := range 100_000 {
		large = fmt.Appendf(large, "%d %d\n", node, node/2)
	}
	must(t, os.WriteFile(filepath.Join(dir, "large"), large, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "small"), []byte("1 2\n2 1\n"), 0o600))
	command, stderr := rondo(t, dir, "bench", "large", "small", "--json", "--threads", "1")
	command.Env = append(command.Environ(), "TMPDIR="+temporary)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err, stderr)
	}
	var report contest.Report
	must(t, json.Unmarshal(output, &report))
	if len(report.Results) != 4 || report.Threads != 1 {
		t.Fatalf("got %s", output)
	}
	for _, r := range report.Results {
		if r.LoadSeconds <= 0 || math.Abs(float64(r.EdgesPerSecond)-float64(r.Edges)/r.SolveSeconds) > 1 {
			t.Errorf("the times do not fit in %+v", r)
		}
	}
	// gonum keeps two maps for each node, which come to well over 200 bytes.
	if onLarge, onSmall := report.Results[1].PeakMB, report.Results[3].PeakMB; onSmall < 1 || onLarge < onSmall+20 {
		t.Errorf("gonum's peaks are %g MB on the large graph, and %g on the small one after it", onLarge, onSmall)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left %v (%v)", left, err)
	}
}
