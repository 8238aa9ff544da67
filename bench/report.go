package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/rondo/rondo/internal/process"
)

// A report is all that was measured, and where.
type report struct {
	Suite     string  `json:"suite"`
	Machine   string  `json:"machine"`
	Threads   int     `json:"threads"`
	Runs      int     `json:"runs"`
	PeakFloor int64   `json:"peak_floor_bytes"`
	Results   results `json:"results"`
}

func newReport(w *workspace, found results) report {
	return report{w.suite, describeMachine(), w.threads, w.runs, cmp.Or(w.floor, process.PeakFloor()), found}
}

func (r report) markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s. Threads: %d. Runs: %d, alternating. Figures are medians, with the range in brackets.\n",
		r.Machine, r.Threads, r.Runs)
	if r.PeakFloor > 0 {
		fmt.Fprintf(&text, "A peak of %.0f MiB or less may be the measuring process's own.\n", float64(r.PeakFloor)/mib)
	}
	for _, t := range r.Results.tables() {
		fmt.Fprint(&text, "\n", t)
	}
	return text.String()
}

func (r report) writeJSON(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
