// Package health serves a worker's /healthz, /readyz and /metrics over HTTP.
package health

import (
	"fmt"
	"net"
	"net/http"
	"time"
)

// clientTimeout ends a connection whose client has stalled.
const clientTimeout = 30 * time.Second

// State is what a worker says of itself. The counts run from its start, and never fall.
type State struct {
	Connected, Draining, Busy                     bool
	Build                                         string
	Jobs, Tasks, Rounds, SentBytes, ReceivedBytes int64
	BusySeconds                                   float64
}

// A Server answers probes and scrapes.
type Server struct {
	listener net.Listener
	http     *http.Server
}

// Serve listens on HOST:PORT, where port 0 is any. It calls read for each request, from any goroutine.
func Serve(address string, read func() State) (*Server, error) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) { writeMetrics(w, read()) })
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		switch state := read(); {
		case state.Draining:
			http.Error(w, "draining", http.StatusServiceUnavailable)
		case !state.Connected:
			http.Error(w, "not connected to Temporal", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("serving health and metrics: %w", err)
	}
	s := &Server{listener, &http.Server{Handler: mux, ReadTimeout: clientTimeout, WriteTimeout: clientTimeout}}
	go s.http.Serve(listener) //nolint:errcheck // it retries what can be retried, and probes report the rest
	return s, nil
}

// Address returns the HOST:PORT on which the server listens.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Close frees the port and drops every connection.
func (s *Server) Close() {
	s.http.Close()
	s.listener.Close() // Serve may not have taken it yet
}
