// Package peer carries streams of bytes between workers, over Arrow Flight's DoGet.
//
// A stream is record batches of one uint8 column, so any Flight client can read it, given the
// headers rondo-audience-bin and rondo-secret-bin.
package peer

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

const (
	audienceHeader = "rondo-audience-bin"
	secretHeader   = "rondo-secret-bin"

	connectTimeout = 10 * time.Second
	// Either side pings a connection that is silent, and then drops it. gRPC allows no shorter pingAfter.
	pingAfter, pingTimeout = 10 * time.Second, 8 * time.Second

	// window is the most that a stream runs ahead of its reader. It is fixed, because
	// gRPC's own estimate costs a ping for each round.
	window       = 4 << 20
	socketBuffer = 256 << 10
)

// ErrAbandoned says that a handler has given up, through no fault of the network.
// If a handler's error wraps it, so does its reader's.
var ErrAbandoned = errors.New("the stream was abandoned")

// A Handler writes the stream that a ticket names. Each Write is sent at once, and waits while the
// reader is far behind. w is for one goroutine at a time, and ctx ends when the reader is gone.
type Handler func(ctx context.Context, ticket []byte, w io.Writer) error

// A Node serves streams to its peers, and reads theirs. Any goroutine may call its methods.
type Node struct {
	address, audience, secret string
	transport                 credentials.TransportCredentials
	dial                      func(ctx context.Context, network, address string) (net.Conn, error)
	sent, received            atomic.Int64
	stopServing               func()

	mu    sync.Mutex
	conns map[string]*grpc.ClientConn // nil once closed
}

// Listen serves h on HOST or HOST:PORT, where port 0 or none is any. Peers reach the node at advertise, which
// defaults to that address or, for a wildcard, to the machine's name. They must have the same audience and secret.
func Listen(listen, advertise string, s Security, audience string, h Handler) (*Node, error) {
	config, err := s.load(listen)
	if err != nil {
		return nil, err
	}
	host, port, _ := splitAddress(listen) // load has checked it
	publicHost, publicPort, err := advertised(host, advertise)
	if err != nil {
		return nil, err
	}
	if config != nil {
		if err := config.Certificates[0].Leaf.VerifyHostname(publicHost); err != nil {
			return nil, fmt.Errorf("peers reach this worker as %s, which --tls-cert %s does not name: %w", publicHost, s.CertFile, err)
		}
	}
	listener, err := net.Listen("tcp", joinAddress(host, port))
	if err != nil {
		return nil, fmt.Errorf("serving peers: %w", err)
	}
	if publicPort == 0 {
		publicPort = listener.Addr().(*net.TCPAddr).Port
	}
	n := newNode(joinAddress(publicHost, publicPort), audience, s.Secret, config)
	n.serve(listener, h)
	return n, nil
}

func newNode(address, audience, secret string, config *tls.Config) *Node {
	n := &Node{
		address: address, audience: audience, secret: secret,
		transport: insecure.NewCredentials(), dial: new(net.Dialer).DialContext, conns: map[string]*grpc.ClientConn{},
	}
	if config != nil {
		n.transport = credentials.NewTLS(config)
	}
	return n
}

// Address returns the HOST:PORT at which peers reach the node.
func (n *Node) Address() string { return n.address }

// Sent counts the bytes that handlers have written.
func (n *Node) Sent() int64 { return n.sent.Load() }

// Received counts the bytes that have been read from peers.
func (n *Node) Received() int64 { return n.received.Load() }

// Close fails every stream, in both directions. It does not wait for handlers to return.
func (n *Node) Close() {
	n.stopServing()
	n.mu.Lock()
	conns := n.conns
	n.conns = nil
	n.mu.Unlock()
	for _, conn := range conns {
		conn.Close()
	}
}
