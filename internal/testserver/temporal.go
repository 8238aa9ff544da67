package testserver

import (
	"path/filepath"
	"testing"

	"github.com/rondo/rondo/internal/devserver"
)

// A TemporalServer is Temporal's development server. Its methods are for the test's goroutine.
type TemporalServer struct {
	// Address is the HOST:PORT for clients. A restart keeps it.
	Address string

	t       testing.TB
	options devserver.Options
	server  *devserver.Server
}

// Temporal starts a server with an empty default namespace.
func Temporal(t testing.TB) *TemporalServer {
	t.Helper()
	s := &TemporalServer{t: t, options: devserver.Options{Database: filepath.Join(t.TempDir(), "temporal.db"), Port: FreePort(t)}}
	s.start()
	s.Address = s.server.Address
	t.Cleanup(s.Kill)
	return s
}

// Kill ends the server as a crash would.
func (s *TemporalServer) Kill() { s.server.Kill() }

// Restart kills the server if it runs, and returns once it serves again from the same database file.
func (s *TemporalServer) Restart() {
	s.t.Helper()
	s.Kill()
	s.start()
}

func (s *TemporalServer) start() {
	s.t.Helper()
	server, err := devserver.Start(s.t.Context(), s.options)
	if err != nil {
		s.t.Fatal(err)
	}
	s.server = server
}
