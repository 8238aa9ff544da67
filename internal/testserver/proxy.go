package testserver

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"testing"
)

// A Proxy forwards TCP connections, and fails as a network does. Any goroutine may call its methods.
type Proxy struct {
	// Address is the HOST:PORT to dial in place of the target's.
	Address string

	mu      sync.Mutex
	link    context.Context // ends with a cut
	cut     context.CancelFunc
	flowing chan struct{} // closed unless frozen
}

// NewProxy forwards to a target's HOST:PORT, which need not listen yet.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener := listen(t)
	p := &Proxy{Address: listener.Addr().String(), flowing: make(chan struct{})}
	p.link, p.cut = context.WithCancel(context.Background())
	close(p.flowing)
	var running sync.WaitGroup
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { p.forward(client.(*net.TCPConn), target) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		p.Cut()
		running.Wait()
	})
	return p
}

// Cut resets every connection, and each new one. The proxy keeps its port, so that nothing else can take it.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut()
}

// Freeze holds back all bytes, on old connections and new. None is lost.
func (p *Proxy) Freeze() {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-p.flowing:
		p.flowing = make(chan struct{})
	default:
	}
}

// Restore undoes Cut and Freeze.
func (p *Proxy) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.link.Err() != nil {
		p.link, p.cut = context.WithCancel(context.Background())
	}
	select {
	case <-p.flowing:
	default:
		close(p.flowing)
	}
}

func (p *Proxy) forward(client *net.TCPConn, target string) {
	p.mu.Lock()
	link, fail := context.WithCancel(p.link)
	p.mu.Unlock()
	defer fail()
	defer closeAfter(link, client)()
	if !p.await(link) {
		return
	}
	conn, err := new(net.Dialer).DialContext(link, "tcp", target)
	if err != nil {
		fail()
		return
	}
	server := conn.(*net.TCPConn)
	defer closeAfter(link, server)()
	var both sync.WaitGroup
	both.Go(func() { p.pipe(link, fail, server, client) })
	p.pipe(link, fail, client, server)
	both.Wait()
}

// closeAfter resets a connection if the link fails, so that its far end cannot take that for a clean end.
func closeAfter(link context.Context, conn *net.TCPConn) (done func()) {
	end := func() {
		if link.Err() != nil {
			_ = conn.SetLinger(0) // it may be closed already
		}
		conn.Close()
	}
	stop := context.AfterFunc(link, end)
	return func() {
		stop()
		end()
	}
}

func (p *Proxy) pipe(link context.Context, fail func(), to, from *net.TCPConn) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		switch {
		case !p.await(link):
			return
		case errors.Is(err, io.EOF):
			_ = to.CloseWrite() // the other direction notices a failure
			return
		case err == nil:
			_, err = to.Write(buffer[:n])
		}
		if err != nil {
			fail()
			return
		}
	}
}

// await waits out a freeze, and says whether the link still stands.
func (p *Proxy) await(link context.Context) bool {
	p.mu.Lock()
	flowing := p.flowing
	p.mu.Unlock()
	select {
	case <-flowing:
	case <-link.Done():
	}
	return link.Err() == nil
}
