package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// writeAnyBytes writes short words of all bytes, and no last line end.
func writeAnyBytes(t *testing.T, path string, size int) {
	file, err := os.Create(path)
	must(t, err)
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(uint64(size), 0))
	for range size / 8 {
		bits := random.Uint64()
		word := []byte{'a' + byte(bits%3), byte(bits >> 8), "xy \t"[bits>>16%4], 'a', byte(bits >> 24 % 64), 'b', 'c', "       \n"[bits>>32%8]}
		_, _ = w.Write(word) // Flush has any error
	}
	_, _ = w.WriteString("end")
	must(t, w.Flush())
	must(t, file.Close())
}

func shell(t *testing.T, dir, script string) (output string, code int) {
	command := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", script)
	command.Dir, command.Env = dir, append(os.Environ(), "LC_ALL=C")
	both, err := command.CombinedOutput()
	return string(both), exitCode(err)
}

func TestTextJobsMatchCoreutilsWithAnyThreadsAndMemory(t *testing.T) {
	dir := t.TempDir()
	writeAnyBytes(t, filepath.Join(dir, "large"), 9<<20)
	writeAnyBytes(t, filepath.Join(dir, "small"), 1<<10)
	const words = `words() { tr -s ' \t\n\v\f\r' '\n' <$1 | grep -a .; }; tally() { sort | uniq -c | sed -E 's/^ *([0-9]+) (.*)/\2\t\1/'; }; `
	for job, peer := range map[string]string{
		"sort":              `sort small large`,
		"grep 'xa[0-4]|^b'": `grep -aHnE 'xa[0-4]|^b' small large`,
		"wordcount":         `printf 'word\tcount\n'; (words small; words large) | tally`,
		"index":             `printf 'word\tdocument\tcount\n'; for f in large small; do words $f | tally | sed "s/\t/\t$f\t/"; done | sort -s -t $'\t' -k1,1`,
	} {
		script := words + "(" + peer + ") >want && test -s want"
		for _, flags := range []string{"", "--threads 1 --memory 48MiB", "--threads 5 --memory 99MiB --skip-bad 1"} {
			script += fmt.Sprintf(" && rondo %s small large %s | cmp - want", job, flags)
		}
		if output, code := shell(t, dir, script); code != 0 {
			t.Errorf("%s: %s", job, output)
		}
	}
}

func TestSortingTenTimesTheMemoryKeepsWithinIt(t *testing.T) {
	const memory = 48 << 20
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector's own memory is not in the budget")
	}
	installCopy(t)
	dir := t.TempDir()
	writeAnyBytes(t, filepath.Join(dir, "huge"), 10*memory)
	// Its own account of its peak is read while it waits to write the last of its result.
	command, stderr := rondo(t, dir, "sort", "huge", "--memory", "48MiB", "--temp", "scratch")
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	var status, last []byte
	written := 0
	for lines := bufio.NewReader(stdout); ; {
		line, err := lines.ReadSlice('\n')
		if err != nil {
			break
		}
		if bytes.Compare(line[:len(line)-1], last) < 0 {
			t.Fatalf("%q follows %q", line, last)
		}
		if last, written = append(last[:0], line[:len(line)-1]...), written+len(line); written > 10*memory-1<<20 && status == nil {
			status, _ = os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
		}
	}
	if err := command.Wait(); err != nil || written != 10*memory+len("end\n") {
		t.Fatalf("wrote %d bytes: %v %s", written, err, stderr)
	}
	var peakKiB int
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(peak, &peakKiB); err != nil || peakKiB<<10 > memory {
		t.Errorf("the peak was %d KiB (%v)", peakKiB, err)
	}
}

// checkNothingIsLeft allows only the input and the empty folder for temporary files.
func checkNothingIsLeft(t *testing.T, dir string) {
	t.Helper()
	if left, _ := shell(t, dir, "find . -mindepth 1 ! -name input ! -name scratch"); left != "" {
		t.Errorf("left %s", left)
	}
}

func TestAFullDiskLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	writeAnyBytes(t, filepath.Join(dir, "input"), 8<<20)
	// A limit on the size of files refuses a write as a full disk does.
	for script, want := range map[string]string{
		"ulimit -f 1000; rondo sort input --temp scratch --memory 48MiB -o out": "cannot write a temporary file in scratch: file too large",
		"ulimit -f 1000; rondo sort input --temp scratch -o out --stats stats":  "cannot write out: file too large",
		"rondo wordcount input --temp scratch --memory 48MiB >/dev/full":        "no space left on device",
	} {
		if output, code := shell(t, dir, script); code != 1 || !strings.Contains(output, want) {
			t.Errorf("%s: got %d and %q", script, code, output)
		}
		checkNothingIsLeft(t, dir)
	}
}

func TestTroubleWhileSpillingLeavesNothing(t *testing.T) {
	damage := func(p *os.Process) error {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.Pid))
		for _, file := range files {
			if target, _ := os.Readlink(file); strings.Contains(target, "/scratch/rondo-") {
				return os.Truncate(file, 100_000)
			}
		}
		return os.ErrNotExist
	}
	for _, c := range []struct {
		trouble func(*os.Process) error
		code    int
		message string
	}{
		{damage, 1, "a temporary file is damaged"},
		{func(p *os.Process) error { return p.Signal(os.Interrupt) }, 130, "interrupted"},
		{(*os.Process).Kill, -1, ""},
	} {
		dir := t.TempDir()
		writeAnyBytes(t, filepath.Join(dir, "input"), 12<<20)
		input, err := os.Open(filepath.Join(dir, "input"))
		must(t, err)
		defer input.Close()
		command, stderr := rondo(t, dir, "sort", "-", "--memory", "48MiB", "--temp", "scratch", "-o", "out")
		stdin, err := command.StdinPipe()
		must(t, err)
		must(t, command.Start())
		_, err = io.Copy(stdin, input) // returns only once most of it has been spilled
		must(t, err)
		must(t, c.trouble(command.Process))
		if c.code == 1 {
			must(t, stdin.Close())
		}
		if code := exitCode(command.Wait()); code != c.code || !strings.Contains(stderr.String(), c.message) {
			t.Errorf("got %d and %q, want %d and %q", code, stderr, c.code, c.message)
		}
		checkNothingIsLeft(t, dir)
	}
}

func TestATerminalGetsCountersAndHarmlessLines(t *testing.T) {
	const retitle = "\x1b]0;hello\a"
	dir := writeChain(t, retitle+"\n")
	command, _ := rondo(t, dir, "grep", "hello", "chain.txt")
	command.Stderr = nil
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 100})
	must(t, err)
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // Linux reports the other side's closing as an error
	must(t, command.Wait())
	if !regexp.MustCompile(`(?s)grep: read 50.0k .*mapped 1 .*chain.txt:1:\\x1b\]0;hello\\a`).Match(shown) || bytes.Contains(shown, []byte(retitle)) {
		t.Errorf("got %q", shown)
	}
}
