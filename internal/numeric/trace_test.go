package numeric

import "testing"

func TestATraceThinsOutEvenly(t *testing.T) {
	var trace Trace
	for round := 1; round <= 1100; round++ {
		trace.Add(float64(round))
		var kept []int
		for r, figure := range trace.Before(round + 1) {
			if kept = append(kept, r); figure != float64(r) || len(kept) > 2 && r-kept[len(kept)-2] != kept[1]-1 {
				t.Fatalf("after %d rounds, round %d has %v; kept %v", round, r, figure, kept)
			}
		}
		if len(kept) < min(round, 64) || kept[0] != 1 || kept[len(kept)-1] <= round-16 {
			t.Fatalf("after %d rounds it has %v", round, kept)
		}
	}
}
