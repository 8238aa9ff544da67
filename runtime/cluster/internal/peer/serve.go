package peer

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/apache/arrow/go/v15/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
)

const (
	// maxIdle ends a connection with no stream. A request that admit refuses is no stream.
	maxIdle = 30 * time.Second
	// maxErrorText keeps an error within any client's limit on headers.
	maxErrorText = 2000
)

func (n *Node) serve(listener net.Listener, h Handler) {
	server := grpc.NewServer(
		grpc.Creds(n.transport),
		grpc.InTapHandle(n.admit),
		grpc.ConnectionTimeout(connectTimeout),
		grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionIdle: maxIdle, Time: pingAfter, Timeout: pingTimeout}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Nanosecond, PermitWithoutStream: true}),
		grpc.StaticStreamWindowSize(window),
		grpc.StaticConnWindowSize(window),
		grpc.WriteBufferSize(socketBuffer),
	)
	flight.RegisterFlightServiceServer(server, &service{node: n, handler: h})
	open, hangUp := context.WithCancel(context.Background())
	n.stopServing = func() {
		hangUp()
		listener.Close()
		server.Stop()
	}
	go server.Serve(hangingUp{listener, open}) //nolint:errcheck // it retries what can be retried, and peers report the rest
}

// admit sees a request's headers, before gRPC spends anything on it.
func (n *Node) admit(ctx context.Context, request *tap.Info) (context.Context, error) {
	// Digests are of one length, so the time does not show the secret's either.
	got, want := sha256.Sum256([]byte(strings.Join(request.Header[secretHeader], ""))), sha256.Sum256([]byte(n.secret))
	if subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
		return nil, status.Error(codes.Unauthenticated, "refused: the secret is wrong or missing; give all workers the same --secret-file or RONDO_SECRET")
	}
	if strings.Join(request.Header[audienceHeader], "") != n.audience {
		return nil, status.Error(codes.PermissionDenied, "refused: it runs another job, or another build of the program")
	}
	return ctx, nil
}

type service struct {
	flight.BaseFlightServer
	node    *Node
	handler Handler
}

func (s *service) DoGet(ticket *flight.Ticket, stream flight.FlightService_DoGetServer) error {
	w, err := newBatchWriter(stream, &s.node.sent)
	if err != nil {
		return err
	}
	if err = s.handler(stream.Context(), ticket.Ticket, w); err == nil {
		return nil
	}
	code, text := codes.Unknown, err.Error()
	if errors.Is(err, ErrAbandoned) {
		code = codes.Aborted
	}
	return status.Error(code, text[:min(len(text), maxErrorText)])
}

// hangingUp closes its connections when a context ends. gRPC's Stop would wait for those in a handshake.
type hangingUp struct {
	net.Listener
	open context.Context
}

func (l hangingUp) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &watchedConn{conn, context.AfterFunc(l.open, func() { conn.Close() })}, nil
}

type watchedConn struct {
	net.Conn
	forget func() bool
}

func (c *watchedConn) Close() error {
	c.forget()
	return c.Conn.Close()
}
