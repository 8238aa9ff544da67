package main

import (
	"context"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/process"
)

func fileWith(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Node 0 links to node 1, which has only a self-loop. The true ranks are .075 and .925, and without the
// loop they are 20/57 and 37/57. GAP gives node 0 its jumps of .075, and node 1 1.85 times that.
func TestGAPsErrorIsThatOfItsOwnProblem(t *testing.T) {
	edges, loopless, reference := fileWith(t, []byte("0\t1\n1\t1\n")), []float64{20.0 / 57, 37.0 / 57}, []float64{0.075, 0.925}
	got, err := judgeGAP(edges, map[int]float64{0: 0.075, 1: 0.13875 * 1.001}, loopless, reference)
	off := math.Abs(got.Sum-0.21375) + math.Abs(got.Distance-0.78625) + math.Abs(got.Rescaled-2*(20.0/57-0.075)) + math.Abs(got.Deviation-0.001)
	if err != nil || !(off < 1e-12) {
		t.Errorf("got %+v (%v)", got, err)
	}
	for _, printed := range []map[int]float64{nil, {1: 0.925}, {2: 0.075}} {
		if _, err := judgeGAP(edges, printed, loopless, reference); err == nil {
			t.Errorf("the scores %v passed", printed)
		}
	}
}

func TestAPeersRanksMustAllBeNearTheReference(t *testing.T) {
	raw, _ := binary.Append(nil, binary.LittleEndian, []float64{0.25, 0.75})
	path := fileWith(t, raw)
	if got, err := distanceOf(path, []float64{0.25 + 1e-6, 0.75 - 1e-6}); err != nil || math.Abs(got-2e-6) > 1e-15 {
		t.Errorf("got %v (%v), want 2e-6", got, err)
	}
	for _, reference := range [][]float64{{0.25}, {0.75, 0.25}} {
		if _, err := distanceOf(path, reference); err == nil {
			t.Errorf("no error beside %v", reference)
		}
	}
}

func TestSlowPeersRunOnceAndThoseOverTheCapHaveNoFigures(t *testing.T) {
	input := fileWith(t, nil)
	thrice := func(program string, distance, seconds float64, peak int64, failure error) *entrant {
		e := &entrant{Program: program, Error: distance, run: func(context.Context) (peerRun, error) {
			return peerRun{cost: cost{Seconds: seconds, PeakBytes: peak * mib}, LoadSeconds: seconds / 2, SolveSeconds: seconds / 4}, failure
		}}
		for range 3 {
			if err := e.measureOnce(t.Context(), input); err != nil {
				t.Fatal(err)
			}
		}
		return e
	}
	r := &peerResults{Floor: 30 * mib, Fields: []*field{{
		Graph: "g", Rondo: thrice("Rondo", 2e-7, 0.02, 40, nil), GAP: thrice("GAP", 0.4, 1, 30, nil),
		Others: []*entrant{thrice("slow", 1e-13, 1200, 900, nil), thrice("large", 0, 8, 5000, process.ErrOverMemory)},
	}}}
	expectRows(t, r,
		"| g | Rondo | 2.0e-07 | 0.0200 | 0.0100 | 0.00500 | 40 | 3 |",
		"|  | GAP | 0.4, computed | 1.00 | 0.500 | 0.250 | at most 30 | 3 |",
		"|  | slow | under 3e-10 | 1200 | 600 | 300 | 900 | 1 |",
		"|  | large | over the cap on memory | ended at 8.00 |  |  | 5000 by then | 1 |",
	)
	if err := r.draw(input); err != nil {
		t.Fatal(err)
	}
	if svg, _ := os.ReadFile(input); !strings.Contains(string(svg), ">over the cap<") || strings.Contains(string(svg), ">5000<") {
		t.Error("the plot does not set apart the peer that was ended")
	}
}
