package main

import "testing"

func rondoTaking(seconds float64, peak int64) rondoRun {
	return rondoRun{cost: cost{Seconds: seconds, PeakBytes: peak}, Rounds: 20, LoadSeconds: seconds / 2, SolveSeconds: seconds / 4}
}

func TestPageRankReportJudgesTargetsByMedians(t *testing.T) {
	gap := []gapRun{{cost: cost{Seconds: 12, PeakBytes: 100 * mib}, Rounds: 50, ReadSeconds: 7, BuildSeconds: 2, TrialSeconds: 3}}
	stream := []streamRun{{Bytes: 90e6, Seconds: 0.02}}
	expectRows(t, pageRankResults{
		{
			Name: "a", LeastSpeedUp: 3, LeastSolveSpeedUp: 3, GAP: gap, Stream: stream, Plain: []rondoRun{{Rounds: 30, SolveSeconds: 0.9}},
			Rondo: []rondoRun{rondoTaking(40, 60*mib), rondoTaking(4, 70*mib), rondoTaking(2, 300*mib)},
		},
		{
			Name: "b", LeastSpeedUp: 3, LeastSolveSpeedUp: 3, GAP: gap, Stream: stream, Plain: []rondoRun{{Rounds: 30, SolveSeconds: 1.5}},
			Rondo: []rondoRun{rondoTaking(5, 71*mib)},
		},
	},
		"| a | GAP | 12.00 (12.00-12.00) | 9.00 (9.00-9.00) | 3.00 (3.00-3.00) | 50 | 100 (100-100) |",
		"| a | Rondo | 4.00 (2.00-40.00) | 2.00 (1.00-20.00) | 1.00 (0.50-10.00) | 20 | 70 (60-300) |",
		"| a | 60.00 (60.00-60.00) | 30.00 (30.00-30.00) | 20.00 (20.00-20.00) | 90 |",
		"| a | GAP's whole process over Rondo's | 3.00 | at least 3 | yes |",
		"| b | GAP's whole process over Rondo's | 2.40 | at least 3 | **no** |",
		"| a | GAP's solve over Rondo's | 3.00 | at least 3 | yes |",
		"| b | GAP's solve over Rondo's | 2.40 | at least 3 | **no** |",
		"| a | GAP's round over Rondo's plain one | 2.00 | at least 1.3 | yes |",
		"| b | GAP's round over Rondo's plain one | 1.20 | at least 1.3 | **no** |",
		"| a | Rondo's peak memory over GAP's | 0.70 | at most 0.7 | yes |",
		"| b | Rondo's peak memory over GAP's | 0.71 | at most 0.7 | **no** |",
		"| a | GAP's whole process over Rondo's | 3.00 | at least 10 | **no** |",
		"| a | A plain round over only streaming its indices | 1.50 | at most 2 | yes |",
		"| b | A plain round over only streaming its indices | 2.50 | at most 2 | **no** |",
	)
}

func TestGAPAndRondoMustReadTheSameNodes(t *testing.T) {
	for nodes, same := range map[int64]bool{5: true, 6: false} {
		if err := new(race).add(gapRun{Nodes: nodes}, rondoRun{Nodes: 5}); (err == nil) != same {
			t.Errorf("%d nodes beside 5: got %v", nodes, err)
		}
	}
}
