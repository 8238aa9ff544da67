package testserver_test

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/testserver"
)

func proxiedEcho(t *testing.T) *testserver.Proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return testserver.NewProxy(t, listener.Addr().String())
}

func dial(t *testing.T, p *testserver.Proxy) net.Conn {
	conn, err := net.Dial("tcp", p.Address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// echo sends a byte, and waits for one.
func echo(conn net.Conn, patience time.Duration) error {
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write([]byte("x")); err != nil {
		return err
	}
	_, err := conn.Read(make([]byte, 1))
	return err
}

func TestACutProxyResetsOldAndNewConnections(t *testing.T) {
	t.Parallel()
	p := proxiedEcho(t)
	old := dial(t, p)
	if err := echo(old, time.Minute); err != nil {
		t.Fatal(err)
	}
	p.Cut()
	if _, err := io.ReadAll(old); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the old connection gave %v", err)
	}
	if conn, err := net.Dial("tcp", p.Address); err == nil { // the reset may come first
		defer conn.Close()
		if err := echo(conn, time.Minute); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a new connection gave %v", err)
		}
	}
	p.Restore()
	if err := echo(dial(t, p), time.Minute); err != nil {
		t.Error(err)
	}
}

func TestAFrozenProxyHoldsBytesBackAndLosesNone(t *testing.T) {
	t.Parallel()
	p := proxiedEcho(t)
	old := dial(t, p)
	if err := echo(old, time.Minute); err != nil {
		t.Fatal(err)
	}
	p.Freeze()
	conns := []net.Conn{old, dial(t, p)}
	for _, conn := range conns {
		if err := echo(conn, 200*time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("got %v, want silence", err)
		}
	}
	p.Restore()
	for _, conn := range conns {
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		_ = conn.(*net.TCPConn).CloseWrite()
		if got, err := io.ReadAll(conn); string(got) != "x" || err != nil {
			t.Errorf("got %q (%v)", got, err)
		}
	}
}
