package command

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/testserver"
)

type upRun struct {
	*exec.Cmd
	t            *testing.T
	dir, address string
	output       *bufio.Scanner
	shown        string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startUp(t *testing.T, env []string, args ...string) *upRun {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	program, err := os.Executable()
	must(t, err)
	port := strconv.Itoa(testserver.FreePort(t))
	r := &upRun{t: t, dir: t.TempDir(), address: "127.0.0.1:" + port}
	r.Cmd = exec.CommandContext(ctx, program, append([]string{"cluster", "up", "--port", port}, args...)...)
	r.Dir, r.Env = r.dir, append(append(os.Environ(), "RONDO_CACHE="+r.dir), env...)
	r.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := r.StdoutPipe()
	must(t, err)
	r.Stderr, r.output = r.Stdout, bufio.NewScanner(pipe)
	must(t, r.Start())
	return r
}

// await reads until the output so far matches, and returns the last group.
func (r *upRun) await(pattern string) string {
	r.t.Helper()
	for wanted := regexp.MustCompile("(?m)" + pattern); ; r.shown += r.output.Text() + "\n" {
		if groups := wanted.FindStringSubmatch(r.shown); groups != nil {
			return groups[len(groups)-1]
		}
		if !r.output.Scan() {
			r.t.Fatalf("no %q in:\n%s", pattern, r.shown)
		}
	}
}

func (r *upRun) exits(code int) {
	r.t.Helper()
	for r.output.Scan() {
		r.shown += r.output.Text() + "\n"
	}
	if err := r.Wait(); r.ProcessState.ExitCode() != code {
		r.t.Errorf("got %v, want the exit code %d, after:\n%s", err, code, r.shown)
	}
}

// children returns the processes that the command has started, by their first argument.
func (r *upRun) children() map[string][]int {
	found := map[string][]int{}
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range all {
		if status, _ := os.ReadFile(dir + "/status"); strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", r.Process.Pid)) {
			line, err := os.ReadFile(dir + "/cmdline")
			must(r.t, err)
			pid, _ := strconv.Atoi(filepath.Base(dir))
			role := strings.Split(string(line), "\x00")[1]
			found[role] = append(found[role], pid)
		}
	}
	return found
}

func TestCtrlCStopsTheWorkersThatAreLeftAndThenTheServer(t *testing.T) {
	t.Parallel()
	r := startUp(t, nil, "--workers", "3", "--threads", "5")
	flags := "--cluster " + r.address + " --store file://" + r.dir + "/cluster/store"
	r.await("^" + regexp.QuoteMeta(flags) + "$")
	if strings.Count(r.shown, "ready with "+flags+" --threads 5\n") != 3 {
		t.Errorf("want 3 workers that are ready before the flags are shown:\n%s", r.shown)
	}

	pid, _ := strconv.Atoi(r.await(`^worker 2: pid (\d+)`))
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	r.await(`warning: worker 2 stopped \(signal: killed\), which leaves 2`)

	must(t, syscall.Kill(-r.Process.Pid, syscall.SIGINT)) // a terminal signals the whole group
	r.exits(0)
	if strings.Count(r.shown, "drained, and the server listens: true") != 2 || listens(r.address) {
		t.Errorf("want 2 workers to drain, and then the server to stop:\n%s", r.shown)
	}
}

func TestTheDeathOfTheServerEndsTheCluster(t *testing.T) {
	t.Parallel()
	r := startUp(t, nil, "--workers", "1", "--store", "s3://it's/$HOME?a=1&b=2")
	echoed, err := exec.CommandContext(t.Context(), "sh", "-c", "printf %s "+r.await(`^--cluster \S+ --store (.*)`)).Output()
	if string(echoed) != "s3://it's/$HOME?a=1&b=2" {
		t.Errorf("a shell reads the store as %q (%v)", echoed, err)
	}
	must(t, syscall.Kill(r.children()["server"][0], syscall.SIGKILL))
	r.exits(1)
	r.await(`the Temporal server at ` + r.address + ` stopped \(signal: killed\)`)
}

func TestNothingOutlivesAKilledCommand(t *testing.T) {
	t.Parallel()
	r := startUp(t, nil, "--store", "my store")
	r.await(`^--cluster \S+ --store file://` + regexp.QuoteMeta(r.dir) + `/my%20store$`)
	children := r.children()
	if len(children["server"]) != 1 || len(children["worker"]) != 2 {
		t.Fatalf("the children are %v", children)
	}
	must(t, r.Process.Kill())
	r.exits(-1)
	deadline := time.Now().Add(30 * time.Second)
	for _, pid := range append(children["server"], children["worker"]...) {
		// A zombie has no command line.
		for line := []byte("?"); len(line) > 0; line, _ = os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) {
			if time.Now().After(deadline) {
				t.Fatalf("%q still runs", line)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestClusterUpSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { taken.Close() })
	for name, c := range map[string]struct {
		env, args []string
		code      int
		want      string
	}{
		"no temporal":    {[]string{"PATH=" + t.TempDir()}, nil, 1, `no 'temporal' on the PATH: install it with`},
		"no cache":       {[]string{"RONDO_CACHE=" + os.DevNull}, nil, 1, `set RONDO_CACHE`},
		"a taken port":   {nil, []string{"--port", fmt.Sprint(taken.Addr().(*net.TCPAddr).Port)}, 1, `already in use.*another --port`},
		"a worker fails": {nil, []string{"--workers", "1", "--store", "ftp://x"}, 1, `^worker 1: I have already given up\n.*worker 1 stopped \(exit status 2\) before`},
		"no workers":     {nil, []string{"--workers", "0"}, 2, `--workers must be from 1`},
		"no port":        {nil, []string{"--port", "65536"}, 2, `--port must be from 1`},
		"an argument":    {nil, []string{"3"}, 2, `only flags`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startUp(t, c.env, c.args...)
			r.exits(c.code)
			r.await(c.want)
			if strings.Contains(r.shown, "--cluster") || listens(r.address) {
				t.Errorf("the cluster came up:\n%s", r.shown)
			}
		})
	}
}
