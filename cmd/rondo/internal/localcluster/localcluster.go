// Package localcluster runs a Temporal server and workers as children of this process.
package localcluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/devserver/child"
)

// drainTimeout is how long workers may take to stop, before they are killed.
const drainTimeout = time.Minute

// Options describe a cluster. Threads is for each worker.
type Options struct {
	Workers, Threads, Port int
	Store, Database        string
	// Log gets the workers' lines, from several goroutines.
	Log   io.Writer
	Warnf func(format string, args ...any)
}

type worker struct {
	*child.Process
	name string
}

// Run calls up once every worker is ready, and stops them and then the server when ctx ends.
// From then on it outlasts the death of any worker but the last.
func Run(ctx context.Context, o Options, up func(address string)) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	trial, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(o.Port)))
	if err != nil {
		return fmt.Errorf("%w; stop what has the port, or give another --port", err)
	}
	trial.Close()
	server, err := devserver.Start(ctx, devserver.Options{Database: o.Database, Port: o.Port})
	if err != nil {
		return err
	}
	defer server.Stop()

	running := map[worker]bool{}
	defer stopAll(running, server, o.Warnf)
	ready, exited := make(chan struct{}, o.Workers), make(chan worker, o.Workers)
	for i := range o.Workers {
		w := worker{name: fmt.Sprint("worker ", i+1)}
		command := exec.Command(program, "worker", "--cluster", server.Address, "--store", o.Store, "--threads", strconv.Itoa(o.Threads))
		lines := &relay{to: o.Log, name: w.name, ready: ready}
		command.Stdout, command.Stderr = lines, lines
		if w.Process, err = child.Start(command); err != nil {
			return fmt.Errorf("starting %s: %w", w.name, err)
		}
		running[w] = true
		go func() {
			<-w.Done()
			exited <- w
		}()
	}

	for starting := o.Workers; ; {
		select {
		case <-ready:
			if starting--; starting == 0 {
				up(server.Address)
			}
		case w := <-exited:
			delete(running, w)
			if starting > 0 {
				return fmt.Errorf("%s stopped (%s) before the cluster was up", w.name, w.Wait())
			}
			o.Warnf("%s stopped (%s), which leaves %d", w.name, w.Wait(), len(running))
			if len(running) == 0 {
				return errors.New("no worker is left")
			}
		case <-server.Done():
			return server.Wait()
		case <-ctx.Done():
			if starting > 0 {
				return ctx.Err()
			}
			return nil
		}
	}
}

func stopAll(workers map[worker]bool, server *devserver.Server, warnf func(string, ...any)) {
	patience := drainTimeout
	select {
	case <-server.Done():
		patience = time.Second // they cannot hand their work back
	default:
	}
	var stopping sync.WaitGroup
	for w := range workers {
		stopping.Go(func() { w.Stop(patience) })
	}
	stopping.Wait()
	for w := range workers {
		if !w.Succeeded() {
			warnf("%s did not stop cleanly (%s)", w.name, w.Wait())
		}
	}
}
