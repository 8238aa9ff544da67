//go:build linux

package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyValuesThatCrossAreCounted(t *testing.T) {
	// A chain of even ids in three partitions of 8,192 nodes, whose first ids are 0, 16,384 and 32,768.
	const nodes = 3 * 8192
	var edges strings.Builder
	for node := range nodes - 1 {
		fmt.Fprintf(&edges, "%d\t%d\n", 2*node, 2*node+2)
	}
	// Either cut has a link of the chain, 0 and 40000. The first also has 2, and the second 16384 and 32768.
	edges.WriteString("0\t40000\n0\t40002\n40000\t4\n2\t16384\n16384\t32768\n32768\t16384\n")
	path := fileOf(t, edges.String())
	for _, test := range []struct{ one, other, want int }{{1, 2, 4}, {2, 1, 4}, {2, 2, 5}} {
		run := jobRun{Nodes: nodes, Workers: []workerShare{{test.one}, {test.other}}}
		if got, err := countValuesRead(path, run); err != nil || got != test.want {
			t.Errorf("%+v: got %d (%v)", test, got, err)
		}
	}
	for text, complaint := range map[string]string{"0\t1\n": "stale", "0\t1\n1\t-1\n": "line 2"} {
		if _, err := countValuesRead(fileOf(t, text), jobRun{Nodes: 3}); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%q: got %v, want %q", text, err, complaint)
		}
	}
}

func TestAClusterRunCountsOnlyIfItWentAsMeant(t *testing.T) {
	two := make([]workerShare, 2)
	for _, test := range []struct {
		check             func(jobRun) error
		account           clusterAccount
		output, complaint string
	}{
		{sharedThroughout, clusterAccount{Rounds: plainRounds}, "same", ""},
		{sharedThroughout, clusterAccount{Rounds: plainRounds}, "other", "outputs differ"},
		{sharedThroughout, clusterAccount{Rounds: plainRounds, Checkpoints: 1}, "same", "every round"},
		{undisturbed, clusterAccount{Lost: 1}, "same", "lost one"},
		{rolledBack, clusterAccount{Lost: 1}, "same", "missed the loop"},
		{rolledBack, clusterAccount{Lost: 1, Rollbacks: 1}, "same", ""},
	} {
		s := setting{check: test.check}
		err := s.record(jobRun{Cluster: test.account, Workers: two}, test.output, "same")
		if counted := len(s.Runs) == 1; counted != (test.complaint == "") || !strings.Contains(fmt.Sprint(err), test.complaint) {
			t.Errorf("%+v: got %v and %d runs, want %q", test.account, err, len(s.Runs), test.complaint)
		}
	}
}

func TestClusterReport(t *testing.T) {
	job := func(name string, account clusterAccount, seconds ...float64) *trial {
		made := &trial{Name: name, Alone: []jobRun{{cost: cost{Seconds: 1, PeakBytes: 300 * mib}, Rounds: 10, SolveSeconds: 0.3}}}
		for i, s := range seconds {
			run := jobRun{cost: cost{Seconds: s}, Nodes: 5e6, Cluster: account, WorkerPeaks: []int64{200 * mib, 150 * mib}}
			made.Clusters = append(made.Clusters, &setting{Name: fmt.Sprint("way ", i), Runs: []jobRun{run}})
		}
		return made
	}
	results := &clusterResults{
		Graphs: []*clusterGraph{{
			Name: "web16", GAP: []gapRun{{Rounds: 50, TrialSeconds: 2}}, ValuesRead: 500_000,
			Plain:    job("plain", clusterAccount{Rounds: 10, RoundSeconds: 2.4, RoundBytes: 60e6}, 9),
			FromText: job("text", clusterAccount{}, 7), FromStore: job("store", clusterAccount{}, 4),
		}},
		Barrier: job("barrier", clusterAccount{Checkpoints: 100}, 1, 3.5),
		Loss:    job("loss", clusterAccount{}, 5, 21),
		Slow:    job("slow", clusterAccount{Backups: 3, BackupWins: 2}, 2, 6),
	}
	expectRows(t, results,
		"| web16 | 40.00 (40.00-40.00) | 30.00 (30.00-30.00) | 240.00 (240.00-240.00) | 6.00 | 8.00 |",
		"| web16 | 6.00 | 4.00 | 40.00 |",
		"| text | 1.00 (1.00-1.00) | 7.00 (7.00-7.00) | 6.00 |",
		"| store | 300 (300-300) | 150 (150-150) | 200 (200-200) |",
		"| barrier | 1.00 (1.00-1.00) | 3.50 (3.50-3.50) | 100 | 25.00 |",
		"| loss | way 1 | 21.00 (21.00-21.00) | 16.00 | 0 | 0 |",
		"| slow | way 1 | 6.00 (6.00-6.00) | 4.00 | 3 | 2 |",
		"| web16 | A round on 2 workers over GAP's | 6.00 | at most 5 | **no** |",
		"| web16 | Bytes sent over those that a peer reads | 1.50 | at most 1.01 | **no** |",
	)
}
