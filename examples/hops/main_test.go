package main

import (
	"compress/gzip"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/publicdata"
)

// search is a breadth-first search that shares no code with Rondo, not even the reader.
func search(edgeList, source string) map[string]int {
	targets := map[string][]string{}
	for line := range strings.Lines(edgeList) {
		if ends := strings.Fields(line); !strings.HasPrefix(line, "#") {
			targets[ends[0]] = append(targets[ends[0]], ends[1])
		}
	}
	hops := map[string]int{source: 0}
	for queue := []string{source}; len(queue) > 0; queue = queue[1:] {
		for _, target := range targets[queue[0]] {
			if _, seen := hops[target]; !seen {
				hops[target], queue = hops[queue[0]]+1, append(queue, target)
			}
		}
	}
	return hops
}

func checkHops(t *testing.T, path, source string, leastReached int) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	var plain io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		plain, err = gzip.NewReader(file)
		check(err)
	}
	edgeList, err := io.ReadAll(plain)
	check(err)

	var out strings.Builder
	check(run(t.Context(), &out, path, source))
	got := map[string]int{}
	for line := range strings.Lines(out.String()) {
		row := strings.Fields(line)
		got[row[0]], err = strconv.Atoi(row[1])
		check(err)
	}
	if want := search(string(edgeList), source); !maps.Equal(got, want) || len(want) < leastReached {
		t.Errorf("the %d distances differ from the search's %d", len(got), len(want))
	}
}

func TestHopsOnTheExample(t *testing.T) {
	checkHops(t, "../links.tsv", "home", 12)
	checkHops(t, "../links.tsv", "licence", 1)
}

func TestHopsOnAPeerToPeerNetwork(t *testing.T) {
	const largestStrongComponent = 14_149
	checkHops(t, publicdata.Path(t, "snap/p2p-Gnutella31.txt.gz"), "0", largestStrongComponent)
}

func TestAnUnknownNodeIsAnError(t *testing.T) {
	if err := run(t.Context(), io.Discard, "../links.tsv", "shop"); err == nil || !strings.Contains(err.Error(), `no node "shop"`) {
		t.Error(err)
	}
}
