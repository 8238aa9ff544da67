package peer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/apache/arrow/go/v15/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const firstPause, longestPause = 5 * time.Millisecond, 500 * time.Millisecond

var errNoAnswer = errors.New("it does not answer")

// Get opens the stream that a ticket names, and returns once the peer has admitted the request.
// It tries to connect for as long as patience, and an attempt takes at most 10 s. The stream lasts until
// ctx ends or it is closed, which any goroutine may do.
func (n *Node) Get(ctx context.Context, address string, ticket []byte, patience time.Duration) (io.ReadCloser, error) {
	deadline := time.Now().Add(patience)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		conn, old, err := n.connection(address)
		if err != nil {
			return nil, explain(ctx, address, err)
		}
		r, err := n.open(ctx, conn, address, ticket)
		switch code := status.Code(err); {
		case err == nil:
			return r, nil
		case errors.Is(err, errNoAnswer):
		case ctx.Err() != nil, code != codes.Unavailable && code != codes.Canceled: // as when another call replaces conn
			return nil, explain(ctx, address, err)
		case old: // its failure may be old news, so try once more even with no patience
			if again := time.Now().Add(pause); pause == firstPause && again.After(deadline) {
				deadline = again
			}
		}
		left := time.Until(deadline)
		if left <= 0 {
			return nil, explain(ctx, address, err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(pause, left)):
		}
	}
}

// connection replaces one that has failed, since gRPC would not dial it again until after a pause.
func (n *Node) connection(address string) (conn *grpc.ClientConn, old bool, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.conns == nil {
		return nil, false, net.ErrClosed
	}
	if conn = n.conns[address]; conn != nil {
		if state := conn.GetState(); state != connectivity.TransientFailure && state != connectivity.Shutdown {
			return conn, true, nil
		}
		conn.Close()
	}
	conn, err = grpc.NewClient("passthrough:///"+url.PathEscape(address),
		grpc.WithTransportCredentials(n.transport),
		grpc.WithNoProxy(),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return n.dial(ctx, "tcp", address) }),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingAfter, Timeout: pingTimeout}),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(newCodec())),
		grpc.WithStaticStreamWindowSize(window),
		grpc.WithStaticConnWindowSize(window),
		grpc.WithReadBufferSize(socketBuffer),
	)
	n.conns[address] = conn
	return conn, false, err
}

func (n *Node) open(ctx context.Context, conn *grpc.ClientConn, address string, ticket []byte) (*reader, error) {
	call, cancel := context.WithCancel(metadata.NewOutgoingContext(ctx, metadata.Pairs(audienceHeader, n.audience, secretHeader, n.secret)))
	r := &reader{node: n, address: address, ctx: call, cancel: cancel}
	timer := time.AfterFunc(connectTimeout, cancel)
	var err error
	if r.stream, err = flight.NewFlightServiceClient(conn).DoGet(call, &flight.Ticket{Ticket: ticket}); err == nil {
		err = r.stream.RecvMsg(&r.batch) // the schema
	}
	if !timer.Stop() {
		err = errNoAnswer
	}
	if err != nil {
		cancel()
		return nil, err
	}
	return r, nil
}

type reader struct {
	node    *Node
	address string
	ctx     context.Context
	cancel  context.CancelFunc
	stream  grpc.ClientStream
	batch   incoming
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	for r.err == nil && len(r.batch.unread) == 0 {
		if r.err = r.stream.RecvMsg(&r.batch); r.err != nil && !errors.Is(r.err, io.EOF) {
			r.err = explain(r.ctx, r.address, r.err)
		}
	}
	if r.err != nil {
		return 0, r.err
	}
	n := copy(p, r.batch.unread)
	r.batch.unread = r.batch.unread[n:]
	r.node.received.Add(int64(n))
	return n, nil
}

func (r *reader) Close() error {
	r.cancel()
	return nil
}

// explain names the peer, and leaves out gRPC's codes.
func explain(ctx context.Context, address string, err error) error {
	if ctx.Err() != nil {
		err = ctx.Err()
	} else if s, ok := status.FromError(err); ok && s.Code() == codes.Aborted {
		err = abandonment(s.Message())
	} else if ok {
		err = errors.New(s.Message())
	}
	return fmt.Errorf("peer %s: %w", address, err)
}

// An abandonment has the words of the handler's error.
type abandonment string

func (a abandonment) Error() string { return string(a) }
func (abandonment) Unwrap() error   { return ErrAbandoned }
