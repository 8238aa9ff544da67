package main

import "testing"

func TestACopyIsJudgedBesideItsOriginal(t *testing.T) {
	expectRows(t, formatResults{
		{Name: "a", Bytes: 1e9, Rondo: []rondoRun{rondoTaking(40, 0), rondoTaking(4, 0), rondoTaking(2, 0)}},
		{Name: "b", Bytes: 1e9, Rondo: []rondoRun{rondoTaking(5, 0)}},
		{Name: "c", Bytes: 2e9, CopyOf: "a", MostLag: 2, PerByte: true, Rondo: []rondoRun{rondoTaking(16, 0)}},
		{Name: "d", Bytes: 5e9, CopyOf: "b", MostLag: 2, Rondo: []rondoRun{rondoTaking(11, 0)}},
	},
		"| c | 0 | 0 | 2000 | 8.00 (8.00-8.00) | 4.00 (4.00-4.00) | not measured |",
		"| c | Load time a byte, over that of a | 2.00 | at most 2 | yes |",
		"| d | Load time, over that of b | 2.20 | at most 2 | **no** |",
	)
}

func TestACopyMustHaveItsOriginalsCounts(t *testing.T) {
	for run, same := range map[rondoRun]bool{{Nodes: 5, Edges: 7}: true, {Nodes: 5, Edges: 6}: false, {Nodes: 4, Edges: 7}: false} {
		if err := run.checkSameGraph(rondoRun{Nodes: 5, Edges: 7}); (err == nil) != same {
			t.Errorf("%+v: got %v", run, err)
		}
	}
}
