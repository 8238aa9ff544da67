// Package testserver gives tests real servers on loopback, and ways to make them fail.
// Each is stopped when its test ends.
package testserver

import (
	"net"
	"sync"
	"testing"
)

// given holds the ports that FreePort has returned, which the system would offer again until they are in use.
var given sync.Map

// FreePort returns a TCP port on which nothing listens at 127.0.0.1, and never the same one twice.
func FreePort(t testing.TB) int {
	t.Helper()
	for {
		listener := listen(t)
		port := listener.Addr().(*net.TCPAddr).Port
		listener.Close()
		if _, again := given.LoadOrStore(port, true); !again {
			return port
		}
	}
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}
