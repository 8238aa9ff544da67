package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func fileOf(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheTenthEndsWithALine(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("abcdef\n", 15): "abcdef\nabcdef\n",
		"one line without an end":      "one line without an end",
	} {
		w := workspace{options: options{text: fileOf(t, text)}, scratch: t.TempDir()}
		whole, tenth, err := w.prepareTexts(t.Context())
		got, _ := os.ReadFile(tenth.path)
		if err != nil || string(got) != want || tenth.Bytes != int64(len(want)) || whole.Bytes != int64(len(text)) {
			t.Errorf("got %q, %+v and %+v (%v), want %q", got, tenth, whole, err, want)
		}
	}
}

func TestADuelCountsOnlyEqualOutputs(t *testing.T) {
	if _, err := exec.LookPath("cat"); err != nil {
		t.Skip("there is no cat")
	}
	input, scratch := fileOf(t, "a\nb\n"), t.TempDir()
	d := duel{PeerCommand: []string{"cat", input}}
	for complaint, command := range map[string][]string{
		"outputs differ": {"cat", fileOf(t, "b\na\n")},
		"exit status":    {"cat", input, input + ".missing"},
	} {
		d.RondoCommand = command
		if err := d.measureOnce(t.Context(), scratch, input); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
	d.RondoCommand = d.PeerCommand
	err := d.measureOnce(t.Context(), scratch, input)
	if left, _ := os.ReadDir(scratch); err != nil || len(d.Peer) != 1 || len(d.Rondo) != 1 || len(left) > 0 {
		t.Errorf("got %+v (%v), and the files %v", d, err, left)
	}
}

func TestRanksAreComparedByNode(t *testing.T) {
	const header = "node\trank\n"
	one := fileOf(t, header+"0\t0.25\n1\t0.75\n")
	if distance, err := compareRanks(one, fileOf(t, header+"1\t0.625\n0\t0.375\n"), 2, 0.25); err != nil || distance != 0.25 {
		t.Errorf("got %v (%v), want 0.25", distance, err)
	}
	for rows, complaint := range map[string]string{
		"0\t0.5\n1\t0.5\n":   "0.5 apart",
		"1\t0.75\n":          "lacks 1",
		"1\t0.75\n1\t0.75\n": "not a new node",
		"1\t0.75\n2\t0.25\n": "not a new node",
		"1\t0.75\n0\tNaN\n":  "positive rank",
	} {
		if _, err := compareRanks(one, fileOf(t, header+rows), 2, 0.25); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%q: got %v, want %q", rows, err, complaint)
		}
	}
}

func TestTextReportJudgesTargetsByMedians(t *testing.T) {
	job := func(text string, leastSpeedUp float64, onTenth *textJob, rondo ...cost) *textJob {
		return &textJob{"sort", textFile{Name: text, Bytes: 1e9}, 100, "Peer", leastSpeedUp, onTenth, duel{Peer: []cost{{Seconds: 12, PeakBytes: 7 * mib}}, Rondo: rondo}}
	}
	tenth := job("a", 0, nil, cost{Seconds: 1, PeakBytes: 0})
	results := textResults{
		Jobs: []*textJob{tenth, job("b", 1, tenth, cost{Seconds: 50, PeakBytes: 90 * mib}, cost{Seconds: 12, PeakBytes: 100 * mib}, cost{Seconds: 2, PeakBytes: 300 * mib}), job("c", 1.5, tenth, cost{Seconds: 15, PeakBytes: 101 * mib})},
		Textbook: &textbookMatch{
			Textbook: []solveRun{{cost{Seconds: 9, PeakBytes: 200 * mib}, 80, 8}},
			Rondo:    []solveRun{{cost{Seconds: 0.5, PeakBytes: 50 * mib}, 72, 0.144}},
			Distance: 3e-7,
		},
	}
	expectRows(t, results,
		"| sort of b in 100 MiB | 1000 | Peer | 12.00 (12.00-12.00) | 7 (7-7) |",
		"| sort of b in 100 MiB | 1000 | Rondo | 12.00 (2.00-50.00) | 100 (90-300) |",
		"| sort of b in 100 MiB | Peer's time over Rondo's | 1.00 | at least 1 | yes |",
		"| sort of c in 100 MiB | Peer's time over Rondo's | 0.80 | at least 1.5 | **no** |",
		"| sort of b in 100 MiB | Rondo's time over that on a tenth | 12.00 | at most 12 | yes |",
		"| sort of c in 100 MiB | Rondo's time over that on a tenth | 15.00 | at most 12 | **no** |",
		"| sort of b in 100 MiB | Rondo's peak memory over its budget | 1.00 | at most 1 | yes |",
		"| sort of c in 100 MiB | Rondo's peak memory over its budget | 1.01 | at most 1 | **no** |",
		"| examples/textbook | 80 | 100.00 (100.00-100.00) | 9.00 (9.00-9.00) | 200 (200-200) | 3.0e-07 |",
		"| rondo pagerank --solver power | 72 | 2.00 (2.00-2.00) | 0.50 (0.50-0.50) | 50 (50-50) | 3.0e-07 |",
	)
	if targets := results.targetTable().String(); strings.Contains(targets, "sort of a") {
		t.Errorf("a job with no target and no measured peak is judged in\n%s", targets)
	}
}
