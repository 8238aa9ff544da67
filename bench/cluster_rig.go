//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/devserver/child"
)

const workerPatience = 30 * time.Second

// A rig is a Temporal server and a folder store. Each job gets new workers, so
// that their peak memory is the job's, and no fault outlasts it.
type rig struct {
	*workspace
	server *devserver.Server
	// store is empty if each site has its own.
	store string
	// submitter is where jobs are submitted from.
	submitter host
}

// A host is where a process runs, and the zero value is this machine.
type host struct {
	// prefix must exec the command that follows, as "ip", "netns", "exec", NAME does.
	prefix []string
	flags  []string
}

// startRig picks the server's database, and a port if there is none.
func startRig(ctx context.Context, w *workspace, o devserver.Options) (r *rig, err error) {
	r = &rig{workspace: w, store: filepath.Join(w.dir, storeFolder)}
	if o.Database = filepath.Join(w.scratch, "temporal.db"); o.Port == 0 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		o.Port = listener.Addr().(*net.TCPAddr).Port
		listener.Close()
	}
	r.server, err = devserver.Start(ctx, o)
	return r, err
}

func (r *rig) close() { r.server.Kill() }

// commandOn is a command line of rondo that reaches the cluster.
func (r *rig) commandOn(h host, args ...string) []string {
	line := slices.Concat(h.prefix, []string{r.rondo}, args, []string{"--cluster", r.server.Address}, h.flags)
	if r.store != "" {
		line = append(line, "--store", r.store)
	}
	return line
}

// A worker leads a process group, which also has the child that runs its job.
type worker struct {
	*child.Process
	command *exec.Cmd
	log     string
}

// startWorker returns once the worker asks for work.
func (r *rig) startWorker(ctx context.Context, h host) (*worker, error) {
	log, err := os.CreateTemp(r.scratch, "worker-")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	line := r.commandOn(h, "worker", "--temp", r.scratch)
	w := &worker{command: exec.Command(line[0], line[1:]...), log: log.Name()}
	w.command.Stderr = log
	if w.Process, err = child.Start(w.command); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, workerPatience)
	defer cancel()
	for !bytes.Contains(w.said(), []byte("msg=ready")) {
		select {
		case <-w.Done():
			return nil, fmt.Errorf("a worker ended (%s)\n%s", w.Wait(), w.said())
		case <-ctx.Done():
			w.Kill()
			return nil, fmt.Errorf("a worker did not get ready: %w\n%s", ctx.Err(), w.said())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return w, nil
}

func (w *worker) said() []byte {
	text, _ := os.ReadFile(w.log) // it is then empty
	return text
}

// signal reaches the child too.
func (w *worker) signal(s syscall.Signal) {
	select {
	case <-w.Done(): // the id may be another's by now
	default:
		_ = syscall.Kill(-w.command.Process.Pid, s) // it may just have exited
	}
}

// stop returns the higher of the worker's peak and its child's, or 0 if it did not end well.
func (w *worker) stop() (peakBytes int64) {
	if w.Stop(workerPatience); !w.Succeeded() {
		return 0
	}
	return int64(w.command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 //nolint:unconvert // It has 32 bits on some systems.
}
