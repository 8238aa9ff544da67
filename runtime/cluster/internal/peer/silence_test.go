package peer

import (
	"context"
	"io"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc/test/bufconn"
)

// A lossyConn drops what it is given while the network is down, and tells nobody.
type lossyConn struct {
	net.Conn
	down *atomic.Bool
}

func (c lossyConn) Write(p []byte) (int, error) {
	if c.down.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func (c lossyConn) Read(p []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(p); err != nil || !c.down.Load() {
			return n, err
		}
	}
}

// The network is in memory, so that the clock can be simulated.
func TestASilentNetworkIsNoticedButAQuietPeerIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var down atomic.Bool
		network, n := bufconn.Listen(1<<16), newNode("far:1", audience, "", nil)
		n.dial = func(ctx context.Context, _, _ string) (net.Conn, error) {
			conn, err := network.DialContext(ctx)
			return lossyConn{conn, &down}, err
		}
		n.serve(network, func(ctx context.Context, ticket []byte, w io.Writer) error {
			time.Sleep(10 * time.Minute)
			return echoAndHold(ctx, ticket, w)
		})
		defer n.Close()
		r := hold(t.Context(), t, n, "far:1")

		down.Store(true)
		cut := time.Now()
		_, err := io.ReadAll(r)
		wantError(t, err, "peer far:1")
		if waited := time.Since(cut); waited > 20*time.Second {
			t.Errorf("the reader waited for %v", waited)
		}
		_, err = n.Get(t.Context(), "far:1", nil, 5*time.Second)
		wantError(t, err, "peer far:1: it does not answer")

		down.Store(false)
		_, err = n.Get(t.Context(), "far:1", nil, time.Minute)
		must(t, err)
		time.Sleep(11 * time.Minute) // the handler's sleep must end within the simulation
	})
}
