//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// writeChain writes a graph whose result is far larger than a pipe holds.
func writeChain(t *testing.T, firstLine string) (dir string) {
	text := []byte(firstLine)
	for node := range 50_000 {
		text = fmt.Appendf(text, "%d %d\n", node, node+1)
	}
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "chain.txt"), text, 0o600))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rondo(t *testing.T, dir string, args ...string) (*exec.Cmd, *strings.Builder) {
	command, stderr := exec.CommandContext(t.Context(), "rondo", args...), new(strings.Builder)
	command.Dir, command.Stderr = dir, stderr
	return command, stderr
}

// startAndReadALine leaves the command held up in writing the rest.
func startAndReadALine(t *testing.T, command *exec.Cmd) io.Closer {
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return stdout
}

func TestAClosedPipeIsNoError(t *testing.T) {
	dir := writeChain(t, "")
	command, stderr := rondo(t, dir, "pagerank", "chain.txt", "--stats", "stats.json")
	must(t, startAndReadALine(t, command).Close())
	if err := command.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("got %v and %q, want a quiet success", err, stderr)
	}
	_, err := os.Stat(filepath.Join(dir, "stats.json"))
	must(t, err)
}

func TestRedirectedFilesAreNeverReplaced(t *testing.T) {
	dir := writeChain(t, "")
	script := `echo first >log; rondo pagerank chain.txt --top 0 -o /dev/stdout >>log; cat log
		rondo pagerank - -o chain.txt <chain.txt; echo $?`
	command := exec.CommandContext(t.Context(), "sh", "-c", script)
	command.Dir = dir
	if got, err := command.Output(); err != nil || string(got) != "first\nnode\trank\n2\n" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestInterruptEndsAStalledWrite(t *testing.T) {
	command, stderr := rondo(t, writeChain(t, ""), "pagerank", "chain.txt")
	startAndReadALine(t, command)
	must(t, command.Process.Signal(os.Interrupt))
	if code := exitCode(command.Wait()); code != 130 {
		t.Errorf("got the exit code %d and %q, want 130", code, stderr)
	}
}

func TestInterruptEndsAStalledReadAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	command, stderr := rondo(t, dir, "pagerank", "-", "-o", "ranks.tsv", "--stats", "stats.json")
	stdin, err := command.StdinPipe()
	must(t, err)
	must(t, command.Start())
	_, err = io.WriteString(stdin, strings.Repeat("1 2\n", 1<<18)) // returns only once rondo is reading
	must(t, err)
	must(t, command.Process.Signal(os.Interrupt))
	if code := exitCode(command.Wait()); code != 130 {
		t.Errorf("got the exit code %d and %q, want 130", code, stderr)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v (%v)", left, err)
	}
}

func TestATerminalGetsAShortHarmlessTableAndASummary(t *testing.T) {
	const retitle = "\x1b]0;hello\a"
	command, _ := rondo(t, writeChain(t, fmt.Sprintf("7 %s\n%[1]s %[1]s\n", retitle)), "pagerank", "chain.txt")
	command.Stderr = nil
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 100})
	must(t, err)
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // Linux reports the other side's closing as an error
	must(t, command.Wait())

	for pattern, want := range map[string]int{
		`(?m)^\S+  +[0-9.e-]+\r$`:           20,
		`read 50002 nodes and 50002 edges`:  1,
		`the errors add up to less than \d`: 1,
		`\\x1b\]0;hello\\a`:                 2, // in a warning and in the table
		regexp.QuoteMeta(retitle):           0,
	} {
		if got := len(regexp.MustCompile(pattern).FindAll(shown, -1)); got != want {
			t.Errorf("%q matches %d times, want %d, in\n%q", pattern, got, want, shown)
		}
	}
}
