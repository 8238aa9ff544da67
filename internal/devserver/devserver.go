// Package devserver runs Temporal's development server, from the temporal command on the PATH.
package devserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rondo/rondo/internal/devserver/child"
)

const (
	startTimeout = time.Minute
	stopTimeout  = 5 * time.Second
	probePause   = 100 * time.Millisecond
)

var settings = []string{
	"--headless",
	"--dynamic-config-value", "frontend.enableServerVersionCheck=false",
	// These two keep the server from pausing between one task and the next.
	"--dynamic-config-value", "history.transferProcessorMaxPollRPS=1000",
	"--dynamic-config-value", `history.timerProcessorMaxTimeShift="50ms"`,
	// A commit then costs no fsync, and still survives the death of the process.
	"--sqlite-pragma", "journal_mode=WAL",
	"--sqlite-pragma", "synchronous=NORMAL",
}

// Options say where a server runs. One that is started again with the same options has the same workflows.
type Options struct {
	// Database is a file, which is made if need be, in a folder that exists.
	Database string
	// IP defaults to 127.0.0.1. Any other is only for a network namespace: the server then listens on
	// all addresses, since its parts call each other on loopback, and it asks nobody for a password.
	IP   string
	Port int
	// Prefix goes before each command, such as "ip", "netns", "exec", NAME. It must exec the command, not fork it.
	Prefix []string
}

// A Server is one run of the server. On Linux it dies with this process. Any goroutine may call its methods.
type Server struct {
	// Address is the HOST:PORT for clients.
	Address string

	process *child.Process
	log     tail
}

// Start returns once the default namespace serves. ctx bounds only the start.
func Start(ctx context.Context, o Options) (*Server, error) {
	program, err := exec.LookPath("temporal")
	if err != nil {
		return nil, errors.New("a local server needs Temporal's command, and there is no 'temporal' on the PATH: install it with " +
			"'brew install temporal' or 'conda install -c conda-forge temporalio-cli', or from https://docs.temporal.io/cli")
	}
	_, err = os.Stat(o.Database)
	isNew := errors.Is(err, fs.ErrNotExist)

	ip, port := cmp.Or(o.IP, "127.0.0.1"), strconv.Itoa(o.Port)
	s, temporal := &Server{Address: net.JoinHostPort(ip, port)}, slices.Concat(o.Prefix, []string{program})
	if o.IP != "" {
		ip = "0.0.0.0"
	}
	serve := command(context.Background(), temporal, append([]string{"server", "start-dev", "--ip", ip, "--port", port, "--db-filename", o.Database}, settings...)...)
	printed := make(firstWrite, 1)
	serve.Stdout, serve.Stderr = printed, &s.log
	if s.process, err = child.Start(serve); err != nil {
		return nil, fmt.Errorf("starting Temporal: %w", err)
	}
	if err := s.await(ctx, temporal, printed); err != nil {
		s.Kill()
		if isNew { // Temporal would not finish a schema that is half made
			for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
				os.Remove(o.Database + suffix)
			}
		}
		return nil, err
	}
	return s, nil
}

func (s *Server) await(ctx context.Context, temporal []string, printed firstWrite) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var again <-chan time.Time
	var answer []byte
	for {
		select {
		case <-s.Done():
			return s.Wait()
		case <-ctx.Done():
			return fmt.Errorf("the Temporal server at %s did not come up: %w\n%s%s", s.Address, ctx.Err(), answer, s.log.String())
		case <-printed: // only once it has the port, so the answer cannot be another server's
		case <-again:
		}
		// The command can reach into a network namespace, as a client in this process could not.
		var err error
		answer, err = command(ctx, temporal, "task-queue", "describe", "--address", s.Address, "--namespace", "default",
			"--task-queue", "rondo-probe", "--disable-config-file").CombinedOutput()
		if err == nil {
			return nil
		}
		again = time.After(probePause)
	}
}

// command leaves out the user's settings for other Temporal servers, and for telemetry.
func command(ctx context.Context, temporal []string, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, temporal[0], slices.Concat(temporal[1:], args)...)
	c.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "TEMPORAL_") || strings.HasPrefix(setting, "OTEL_")
	})
	c.Env = append(c.Env, "NO_PROXY=*")
	return c
}

// Done is closed once the server has exited.
func (s *Server) Done() <-chan struct{} { return s.process.Done() }

// Wait returns, once the server has exited, an error that says how and with what last words.
func (s *Server) Wait() error {
	how := s.process.Wait()
	return errors.New(strings.TrimSpace(fmt.Sprintf("the Temporal server at %s stopped (%s)\n%s", s.Address, how, s.log.String())))
}

// Kill ends the server as a crash would, and waits for it.
func (s *Server) Kill() { s.process.Kill() }

// Stop gives the server a few seconds to shut down, and then kills it.
func (s *Server) Stop() { s.process.Stop(stopTimeout) }
