package clustertest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/devserver/child"
)

// patience is far more than anything takes, even on a busy machine.
const patience = 2 * time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// A launch says how to start the program.
type launch struct {
	// program defaults to this one, and prefix goes before it.
	program string
	prefix  []string
	env     []string
	dir     string
	stdin   string
}

// A process is one run of the program, in a process group of its own.
type process struct {
	*child.Process
	t       *testing.T
	command *exec.Cmd
	// dir has its standard streams and, unless it has another, is where it works.
	dir string
}

func (l launch) start(t *testing.T, args ...string) *process {
	t.Helper()
	if l.program == "" {
		l.program = thisProgram(t)
	}
	line := slices.Concat(l.prefix, []string{l.program}, args)
	p := &process{t: t, command: exec.Command(line[0], line[1:]...), dir: t.TempDir()}
	stdout, err := os.Create(filepath.Join(p.dir, "stdout"))
	must(t, err)
	defer stdout.Close()
	stderr, err := os.Create(filepath.Join(p.dir, "stderr"))
	must(t, err)
	defer stderr.Close()
	c := p.command
	c.Stdin, c.Stdout, c.Stderr = strings.NewReader(l.stdin), stdout, stderr
	if c.Dir, c.Env = l.dir, slices.Concat(os.Environ(), []string{programMark + "=1", "TMPDIR=" + t.TempDir()}, l.env); c.Dir == "" {
		c.Dir = p.dir
	}
	p.Process, err = child.Start(c)
	must(t, err)
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("%q said:\n%s", args, p.read("stderr"))
		}
	})
	return p
}

func thisProgram(t *testing.T) string {
	program, err := os.Executable()
	must(t, err)
	return program
}

// signal reaches a worker's child too.
func (p *process) signal(s syscall.Signal) { _ = syscall.Kill(-p.command.Process.Pid, s) }

func (p *process) kill() {
	if !p.ended() {
		p.signal(syscall.SIGKILL)
		<-p.Done()
	}
}

func (p *process) ended() bool {
	select {
	case <-p.Done():
		return true
	default:
		return false
	}
}

func (p *process) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(content)
}

// result is a file without the notice that a busy machine may cause.
func (p *process) result(name string) string {
	if name != "stderr" {
		return p.read(name)
	}
	return regexp.MustCompile(`(?m)^rondo: waiting for a (free )?worker.*\n`).ReplaceAllString(p.read(name), "")
}

// says waits for a pattern on standard error, and returns its last group.
func (p *process) says(pattern string) string {
	p.t.Helper()
	var groups []string
	eventually(p.t, "it says "+pattern, func() bool {
		ended := p.ended()
		groups = regexp.MustCompile(pattern).FindStringSubmatch(p.read("stderr"))
		return groups != nil || ended
	})
	if groups == nil {
		p.t.Fatalf("it ended without saying %s", pattern)
	}
	return groups[len(groups)-1]
}

func (p *process) code() int {
	p.t.Helper()
	eventually(p.t, "the command ends", p.ended)
	return p.command.ProcessState.ExitCode()
}

func (p *process) exits(code int) *process {
	p.t.Helper()
	if got := p.code(); got != code {
		p.t.Fatalf("the exit code is %d, want %d", got, code)
	}
	return p
}

// equals compares all that two runs have printed and written, but for the times in their --stats.
func (p *process) equals(want *process) {
	p.t.Helper()
	p.exits(want.code())
	got, wanted := filesIn(p.t, p.dir), filesIn(p.t, want.dir)
	if !slices.Equal(got, wanted) {
		p.t.Fatalf("it has written %q, want %q", got, wanted)
	}
	for _, name := range got {
		if name == statsFile {
			if got, wanted := p.stats().Counters, want.stats().Counters; !bytes.Equal(got, wanted) {
				p.t.Errorf("the counters are %s, want %s", got, wanted)
			}
		} else if got, wanted := p.result(name), want.result(name); got != wanted {
			p.t.Errorf("%s has %d bytes, want %d:\n%.400s\nwant\n%.400s", name, len(got), len(wanted), got, wanted)
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path[len(dir)+1:])
		}
		return err
	}))
	return names
}

const statsFile = "stats.json"

type stats struct {
	Counters json.RawMessage
	Workers  []struct {
		Name              string
		Share             float64
		Tasks, Partitions int
	}
	Cluster map[string]float64

	Plan        string
	Predictions map[string]struct{ Bytes int }
	Phases      map[string]float64
	Links       []struct {
		From, To string
		Bytes    int
	}
}

func (p *process) stats() (s stats) {
	p.t.Helper()
	must(p.t, json.Unmarshal([]byte(p.read(statsFile)), &s))
	return s
}

// counted checks that a figure of the cluster is at least 1.
func (p *process) counted(names ...string) {
	p.t.Helper()
	for _, name := range names {
		if all := p.stats().Cluster; all[name] < 1 {
			p.t.Errorf("no %s in %v", name, all)
		}
	}
}
