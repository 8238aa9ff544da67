package main

import (
	"strings"
	"testing"
)

func TestParseStats(t *testing.T) {
	const stats = `{"nodes": 5, "edges": 7, "rounds": 9, "error_bound": 1e-6, "load_seconds": 2, "solve_seconds": 3}`
	want := rondoRun{Nodes: 5, Edges: 7, Rounds: 9, ErrorBound: 1e-6, LoadSeconds: 2, SolveSeconds: 3}
	if got, err := parseStats([]byte(stats), tolerance); err != nil || got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	for _, change := range [][2]string{{"1e-6", "1.01e-6"}, {"1e-6", "null"}, {"error_bound", "x"}, {"load_seconds", "x"}, {"}", ""}} {
		if _, err := parseStats([]byte(strings.Replace(stats, change[0], change[1], 1)), tolerance); err == nil {
			t.Errorf("no error with %q for %q", change[1], change[0])
		}
	}
}
