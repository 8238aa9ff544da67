// Package testserver gives tests real servers on loopback, and ways to make them fail.
// Each is stopped when its test ends.
package testserver

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
	"syscall"
	"testing"
)

// given holds the ports that FreePort has returned, which seem free until their servers have started.
var given sync.Map

// FreePort returns a TCP port on which nothing listens at 127.0.0.1, and never the same one twice.
func FreePort(t testing.TB) int {
	t.Helper()
	for {
		// It is below those that the system hands out, or else any connection could take it before the server does.
		port := 12_000 + rand.IntN(20_000)
		if _, again := given.LoadOrStore(port, true); again {
			continue
		}
		if listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)); err == nil {
			listener.Close()
			return port
		} else if !errors.Is(err, syscall.EADDRINUSE) {
			t.Fatal(err)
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
