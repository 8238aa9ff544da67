package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// In a staircase, node v links to the nodes 0 to v. Its out-degree so tells
// which node it is, under any name.
const stairs = 60

func staircase() string {
	var text strings.Builder
	for source := range stairs {
		for target := range source + 1 {
			fmt.Fprintf(&text, "%d\t%d\n", source, target)
		}
	}
	return text.String()
}

func TestUntidyCopiesAreTheSameGraph(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, webInput), []byte(staircase()), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, limit := range map[string]uint64{gappedInput: 1e8, sparseInput: 1e10, scatteredInput: 1 << 40} {
		if err := writeUntidyInput(t.Context(), dir, name); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		var edges [][2]uint64
		degrees := map[uint64]int{}
		for line := range strings.Lines(string(text)) {
			var source, target uint64
			if _, err := fmt.Sscanf(line, "%d\t%d\n", &source, &target); err != nil {
				t.Fatalf("%s: %q: %v", name, line, err)
			}
			edges = append(edges, [2]uint64{source, target})
			degrees[source]++
		}

		var got []string
		for _, edge := range edges {
			got = append(got, fmt.Sprintf("%d\t%d\n", degrees[edge[0]]-1, degrees[edge[1]]-1))
		}
		want := slices.Collect(strings.Lines(staircase()))
		if slices.Equal(got, want) {
			t.Errorf("%s: the lines are not shuffled", name)
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s is another graph", name)
		}

		ids := slices.SortedFunc(maps.Keys(degrees), func(a, b uint64) int { return degrees[a] - degrees[b] })
		if top := slices.Max(ids); top >= limit || top < limit/2 {
			t.Errorf("%s: the greatest id is %d, want a little under %d", name, top, limit)
		}
		if kept := slices.IsSorted(ids); kept != (name != scatteredInput) {
			t.Errorf("%s: order of the ids kept: %v", name, kept)
		}
	}
}

// stuttering returns each of its numbers twice.
type stuttering struct{ calls uint64 }

func (s *stuttering) Uint64() uint64 {
	s.calls++
	return s.calls / 2
}

func TestScatteredIDsNeverCollide(t *testing.T) {
	ids := scatteredIDs(rand.New(new(stuttering)), 10)
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != 10 {
		t.Errorf("got %v", ids)
	}
}

func TestAFailedCopyLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, webInput), []byte("0\t1\n2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := writeUntidyInput(t.Context(), dir, sparseInput)
	if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "line 2") || len(files) != 1 {
		t.Errorf("got %v, and the files %v", err, files)
	}
}

func TestURLsHave60BytesAndKeepTheOrder(t *testing.T) {
	var text strings.Builder
	err := withURLs(&text, strings.NewReader("9\t5000\n"))
	if urls := strings.Fields(text.String()); err != nil || len(urls) != 2 || len(urls[0]) != 60 || len(urls[1]) != 60 || urls[0] >= urls[1] {
		t.Errorf("got %q (%v)", urls, err)
	}
}
