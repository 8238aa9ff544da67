package main

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func countWithCoreutils(t *testing.T, text string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	command := exec.Command("sh", "-c", `tr -s ' \t\n\v\f\r' '\n' | sort | uniq -c`)
	command.Env, command.Stdin = append(os.Environ(), "LC_ALL=C"), strings.NewReader(text)
	counts, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	table.WriteString("word\tcount\n")
	for line := range strings.Lines(string(counts)) {
		if count, word, _ := strings.Cut(strings.Trim(line, " \n"), " "); word != "" {
			table.WriteString(word + "\t" + count + "\n")
		}
	}
	return table.String()
}

func TestCountsAgreeWithCoreutils(t *testing.T) {
	const alphabet = "aaabbbZ\"\x01\x1c\x85\xa0\xff \t\n\v\f\r"
	r, noise := rand.New(rand.NewPCG(1, 0)), make([]byte, 2*blockBytes+99)
	for i := range noise {
		noise[i] = alphabet[r.IntN(len(alphabet))]
	}
	for name, text := range map[string]string{
		"empty":                      "",
		"only spaces":                " \n\t",
		"no last line end":           " b a\r\nb",
		"Unicode spaces are letters": "a\u00a0b\u2003c a\n",
		"a word longer than a block": "a " + strings.Repeat("x", 2*blockBytes) + " a",
		"words across blocks":        string(noise),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "text")
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			if err, want := run(&got, path), countWithCoreutils(t, text); err != nil || got.String() != want {
				t.Errorf("got %.200q (%v), want %.200q", got.String(), err, want)
			}
		})
	}
}

func TestWordsAlreadySeenAllocateNothing(t *testing.T) {
	counts, block := tally{places: map[string]int{}}, []byte("a few words, and "+strings.Repeat("long", 20))
	counts.add(block)
	if allocations := testing.AllocsPerRun(10, func() { counts.add(block) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
