package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func prose(t *testing.T, size int64, seed uint64) string {
	t.Helper()
	var text strings.Builder
	if err := writeProse(&text, size, seed); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func frequencies(items []string) map[string]int {
	counts := map[string]int{}
	for _, item := range items {
		counts[item]++
	}
	return counts
}

func TestProseFollowsFromItsSeed(t *testing.T) {
	text := prose(t, 1e4, 1)
	if len(text) < 1e4 || len(text) > 1e4+500 || !strings.HasSuffix(text, "\n") || !utf8.ValidString(text) {
		t.Errorf("got %d bytes, ending in %q", len(text), text[len(text)-20:])
	}
	if text != prose(t, 1e4, 1) || text == prose(t, 1e4, 2) {
		t.Error("one seed must give one text, and another seed another")
	}
}

func TestProseHasTheStatisticsOfNaturalText(t *testing.T) {
	text := prose(t, 1e7, proseSeed)
	words, lines := strings.Fields(text), slices.Collect(strings.Lines(text))
	wordCounts, lineCounts := frequencies(words), frequencies(lines)
	ranked := slices.SortedFunc(maps.Keys(wordCounts), func(a, b string) int { return wordCounts[b] - wordCounts[a] })
	singles := slices.IndexFunc(ranked, func(word string) bool { return wordCounts[word] == 1 })
	longLines := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return len(line) < 100 })
	for _, ratio := range []struct {
		what        string
		over, under int
		least, most float64
	}{
		{"bytes a line", len(text), len(lines), 60, 80},
		{"share of long lines", len(longLines), len(lines), 0.1, 0.4},
		{"share of empty lines", lineCounts["\n"], len(lines), 0.05, 0.1},
		{"share of other lines seen before", len(lines) - lineCounts["\n"] - len(lineCounts), len(lines), 0.02, 0.1},
		{"bytes a word, with its space", len(text), len(words), 5.5, 7},
		{"share of the commonest word", wordCounts[ranked[0]], len(words), 0.05, 0.08},
		{"count at rank 100 over that at 1,000", wordCounts[ranked[99]], wordCounts[ranked[999]], 8, 12},
		{"share of the vocabulary seen once", len(ranked) - singles, len(ranked), 0.5, 0.7},
		{"growth of the vocabulary in tenfold text", len(ranked), len(frequencies(words[:len(words)/10])), 4, 5.5},
		{"letters in each of the top 100 words", len(strings.Join(ranked[:100], "")), 100, 2, 5},
		{"letters in each word seen once", len(strings.Join(ranked[singles:], "")), len(ranked) - singles, 8, 12},
	} {
		if got := float64(ratio.over) / float64(ratio.under); got < ratio.least || got > ratio.most {
			t.Errorf("%s: got %.3g, want %v to %v", ratio.what, got, ratio.least, ratio.most)
		}
	}
}
