package peer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/testserver"
)

const audience, secret = "job 1", "sixteen letters, or more"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func start(t testing.TB, s Security, h Handler) *Node {
	t.Helper()
	n, err := Listen("127.0.0.1", "", s, audience, h)
	must(t, err)
	t.Cleanup(n.Close)
	return n
}

func echo(_ context.Context, ticket []byte, w io.Writer) error {
	_, err := w.Write(ticket)
	return err
}

// echoAndHold keeps the stream open until its reader is gone.
func echoAndHold(ctx context.Context, ticket []byte, w io.Writer) error {
	if err := echo(ctx, ticket, w); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func fetch(ctx context.Context, n *Node, address, ticket string, patience time.Duration) (string, error) {
	r, err := n.Get(ctx, address, []byte(ticket), patience)
	if err != nil {
		return "", err
	}
	defer r.Close()
	got, err := io.ReadAll(r)
	return string(got), err
}

// hold opens a stream of echoAndHold, and reads all that it has.
func hold(ctx context.Context, t *testing.T, n *Node, address string) io.ReadCloser {
	t.Helper()
	r, err := n.Get(ctx, address, []byte("x"), 0)
	must(t, err)
	_, err = io.ReadFull(r, make([]byte, 1))
	must(t, err)
	return r
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// inPieces writes data in pieces of given sizes, from a buffer that it spoils after each.
func inPieces(data []byte, sizes []int) Handler {
	return func(_ context.Context, _ []byte, w io.Writer) error {
		rest := data
		for _, size := range sizes {
			piece := bytes.Clone(rest[:size])
			if n, err := w.Write(piece); n != size || err != nil {
				return fmt.Errorf("wrote %d of %d: %w", n, size, err)
			}
			clear(piece)
			rest = rest[size:]
		}
		return nil
	}
}

func TestBytesArriveHoweverTheyAreCut(t *testing.T) {
	t.Parallel()
	data := noise(6 * (maxBatch + 9))
	rapid.Check(t, func(rt *rapid.T) {
		small := rapid.IntRange(0, 100)
		sizes := rapid.SliceOfN(rapid.OneOf(small, small, small, rapid.IntRange(maxBatch-9, maxBatch+9)), 0, 6).Draw(rt, "sizes")
		total := 0
		for _, size := range sizes {
			total += size
		}
		n := start(t, Security{}, inPieces(data, sizes))
		defer n.Close()
		got, err := fetch(t.Context(), n, n.Address(), "", 0)
		if err != nil || got != string(data[:total]) || n.Sent() != int64(total) || n.Received() != int64(total) {
			rt.Fatalf("got %d bytes of %d, counted as %d and %d (%v)", len(got), total, n.Sent(), n.Received(), err)
		}
	})
}

func TestAStockFlightClientReadsAStream(t *testing.T) {
	t.Parallel()
	data := noise(3_000_016)
	n := start(t, Security{Secret: secret}, inPieces(data, []int{3, 3_000_000, 13}))
	client, err := flight.NewClientWithMiddleware(n.Address(), nil, nil, grpc.WithTransportCredentials(insecure.NewCredentials()))
	must(t, err)
	defer client.Close()
	stream, err := client.DoGet(metadata.AppendToOutgoingContext(t.Context(), "rondo-audience-bin", audience, "rondo-secret-bin", secret), &flight.Ticket{})
	must(t, err)
	records, err := flight.NewRecordReader(stream)
	must(t, err)
	var got []byte
	for records.Next() {
		got = append(got, records.Record().Column(0).(*array.Uint8).Uint8Values()...)
	}
	if !bytes.Equal(got, data) || records.Err() != nil {
		t.Errorf("got %d bytes of %d (%v)", len(got), len(data), records.Err())
	}
}

func TestAStalledStreamHoldsUpItsWriterAndNoOtherStream(t *testing.T) {
	t.Parallel()
	const size = 8 * window
	server := start(t, Security{}, func(ctx context.Context, ticket []byte, w io.Writer) error {
		if len(ticket) == 0 {
			ticket = make([]byte, size)
		}
		return echo(ctx, ticket, w)
	})
	client := start(t, Security{}, nil)
	stalled, err := client.Get(t.Context(), server.Address(), nil, 0)
	must(t, err)
	time.Sleep(300 * time.Millisecond)
	var others sync.WaitGroup
	for i := range 20 {
		others.Go(func() {
			if got, err := fetch(t.Context(), client, server.Address(), fmt.Sprint(i), 0); got != fmt.Sprint(i) {
				t.Errorf("stream %d gave %q (%v)", i, got, err)
			}
		})
	}
	others.Wait()
	if sent := server.Sent(); sent > 2*window {
		t.Errorf("the writer is %d bytes ahead", sent)
	}
	if n, err := io.Copy(io.Discard, stalled); n != size || err != nil {
		t.Errorf("got %d bytes (%v)", n, err)
	}
}

func TestAHandlersErrorFollowsItsBytes(t *testing.T) {
	t.Parallel()
	failures := map[string]error{
		"abandoned": fmt.Errorf("round 3: %w", ErrAbandoned),
		"failed":    errors.New("round 3: the disk is full"),
		"ended":     fmt.Errorf("round 3: %w", io.EOF),
		"long":      errors.New("round 3: " + strings.Repeat("é", 1<<20)),
	}
	n := start(t, Security{}, func(ctx context.Context, ticket []byte, w io.Writer) error {
		return errors.Join(echo(ctx, ticket, w), failures[string(ticket)])
	})
	for ticket := range failures {
		got, err := fetch(t.Context(), n, n.Address(), ticket, 0)
		wantError(t, err, n.Address(), "round 3")
		if got != ticket || errors.Is(err, ErrAbandoned) != (ticket == "abandoned") {
			t.Errorf("%s: got %q and %v", ticket, got, err)
		}
	}
}

func TestAnEarlyEndIsNeverACleanOne(t *testing.T) {
	t.Parallel()
	for _, what := range []string{"reader", "context", "client", "server", "network"} {
		t.Run(what, func(t *testing.T) {
			t.Parallel()
			returned := make(chan struct{})
			server := start(t, Security{}, func(ctx context.Context, ticket []byte, w io.Writer) error {
				defer close(returned)
				return echoAndHold(ctx, ticket, w)
			})
			client, proxy := start(t, Security{}, nil), testserver.NewProxy(t, server.Address())
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			r := hold(ctx, t, client, proxy.Address)
			go map[string]func(){"reader": func() { r.Close() }, "context": cancel, "client": client.Close, "server": server.Close, "network": proxy.Cut}[what]()
			_, err := io.ReadAll(r)
			wantError(t, err, proxy.Address)
			if errors.Is(err, ErrAbandoned) {
				t.Errorf("%v counts as abandoned", err)
			}
			<-returned
		})
	}
}

func TestAPeerThatIsDownForAWhile(t *testing.T) {
	t.Parallel()
	client, proxy := start(t, Security{}, nil), testserver.NewProxy(t, start(t, Security{}, echo).Address())
	proxy.Cut()
	_, err := fetch(t.Context(), client, proxy.Address, "x", 0)
	wantError(t, err, proxy.Address)
	proxy.Restore()
	if got, err := fetch(t.Context(), client, proxy.Address, "at once", 0); got != "at once" {
		t.Errorf("got %q (%v)", got, err)
	}
	proxy.Cut()
	time.AfterFunc(300*time.Millisecond, proxy.Restore)
	if got, err := fetch(t.Context(), client, proxy.Address, "later", time.Minute); got != "later" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestAPeerThatIsDownForGoodIsNamed(t *testing.T) {
	t.Parallel()
	client := start(t, Security{}, nil)
	// A port of the system's choosing could pass to another test's node.
	server, err := Listen(fmt.Sprint("127.0.0.1:", testserver.FreePort(t)), "", Security{}, audience, echo)
	must(t, err)
	server.Close()
	_, err = fetch(t.Context(), client, server.Address(), "x", 200*time.Millisecond)
	wantError(t, err, "peer "+server.Address(), "refused")

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := fetch(ctx, client, server.Address(), "x", time.Hour); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	client.Close()
	if _, err := fetch(t.Context(), client, server.Address(), "x", time.Hour); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a closed node gave %v", err)
	}
}

func TestCloseDoesNotWaitForAHandler(t *testing.T) {
	t.Parallel()
	server := start(t, Security{}, func(_ context.Context, ticket []byte, w io.Writer) error { return echoAndHold(t.Context(), ticket, w) })
	hold(t.Context(), t, start(t, Security{}, nil), server.Address())
	closed := make(chan struct{})
	go func() {
		server.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Minute):
		t.Error("Close still waits")
	}
}

// BenchmarkRound has two nodes each write a message, and then read the other's.
func BenchmarkRound(b *testing.B) {
	for _, size := range []int{100, 100_000, 10_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			message, turn := noise(size), [2]chan struct{}{make(chan struct{}), make(chan struct{})}
			var streams [2]io.Reader
			for i := range streams {
				server := start(b, Security{}, func(_ context.Context, _ []byte, w io.Writer) error {
					for range turn[i] {
						if _, err := w.Write(message); err != nil {
							return err
						}
					}
					return nil
				})
				defer close(turn[i])
				var err error
				streams[i], err = start(b, Security{}, nil).Get(b.Context(), server.Address(), nil, 0)
				must(b, err)
			}
			into := [2][]byte{make([]byte, size), make([]byte, size)}
			b.SetBytes(2 * int64(size))
			b.ReportAllocs()
			for b.Loop() {
				var both sync.WaitGroup
				for i, r := range streams {
					turn[i] <- struct{}{}
					both.Go(func() {
						if _, err := io.ReadFull(r, into[i]); err != nil {
							b.Error(err)
						}
					})
				}
				both.Wait()
			}
		})
	}
}
