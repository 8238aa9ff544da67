//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/crawl/table"
)

// writeExport writes a crawl of 2,000 pages, and returns how to add it to a table.
func writeExport(t *testing.T, dir string, month uint64) (add func(table string) []string) {
	random, text := rand.New(rand.NewPCG(month, 1)), []byte("Type,Source,Destination,Anchor,Follow\n")
	for link := range 10_000 {
		text = fmt.Appendf(text, "Hyperlink,https://example.org/%d,https://example.org/%d,Link %d,true\n", link/5, random.IntN(2000), link)
	}
	name := fmt.Sprint(month, ".csv")
	must(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
	return func(table string) []string {
		return []string{"table", "add", table, name, "--date", fmt.Sprintf("2026-%d-1", month)}
	}
}

func succeed(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command, stderr := rondo(t, dir, args...)
	result, err := command.Output()
	if err != nil {
		t.Fatalf("%q: %v: %s", args, err, stderr)
	}
	return string(result)
}

func TestAKilledAddLosesNothingAndIsCompleted(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	cells := func(table string) string { return succeed(t, dir, "table", "scan", table, "--versions=9") }
	before, cutShort := "url\tcolumn\tdate\tvalue\n", 0
	for month := range uint64(*kills/4 + 1) {
		add, start := writeExport(t, dir, 1+month*5%12), time.Now()
		succeed(t, dir, add("sound")...)
		whole, after := time.Since(start), cells("sound")
		for range 3 {
			command, _ := rondo(t, dir, add("killed")...)
			must(t, command.Start())
			time.Sleep(time.Duration(random.Float64() * float64(whole)))
			_ = command.Process.Kill() // it may have ended
			err := command.Wait()
			if err != nil {
				cutShort++
			}
			if !table.Is(t.Context(), filepath.Join(dir, "killed")) && month == 0 && err != nil {
				continue
			}
			if got := cells("killed"); got != after && (err == nil || got != before) {
				t.Fatalf("add %d (%v) leaves %d bytes of cells, of %d before and %d after", month, err, len(got), len(before), len(after))
			}
		}
		if succeed(t, dir, add("killed")...); cells("killed") != after {
			t.Fatalf("add %d is not completed", month)
		}
		before = after
	}
	if cutShort == 0 {
		t.Error("no add was cut short")
	}
}

func TestASecondProcessIsToldThatTheTableIsInUse(t *testing.T) {
	dir := t.TempDir()
	add := writeExport(t, dir, 5)("pages")
	succeed(t, dir, add...)
	holder, _ := rondo(t, dir, "table", "scan", "pages")
	startAndReadALine(t, holder)
	for _, args := range [][]string{add, {"table", "scan", "pages"}, {"pagerank", "pages"}} {
		command, stderr := rondo(t, dir, args...)
		if code := exitCode(command.Run()); code != 1 || !strings.Contains(stderr.String(), "one process at a time") {
			t.Errorf("%q: exit code %d: %s", args, code, stderr)
		}
	}
	must(t, holder.Process.Kill())
	_ = holder.Wait()
	succeed(t, dir, add...)
}
