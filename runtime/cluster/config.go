package cluster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"

	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// ErrStoreURL is wrapped by the error for a URL that names no store, or no place in this one.
var ErrStoreURL = blobs.ErrURL

// A Config says where a cluster is. TLS and an API key for Temporal come from the
// environment variables that its own tools read, such as TEMPORAL_API_KEY.
type Config struct {
	hidden //lint:ignore U1000 seam.Of reaches it.

	// Address is the Temporal server's HOST:PORT.
	Address string
	// Namespace defaults to TEMPORAL_NAMESPACE, or else to "default".
	Namespace string
	// Store is file:///FOLDER or s3://BUCKET/PREFIX.
	Store string
}

// A server is a connection to Temporal, which comes back by itself when the server does.
type server struct {
	client.Client
	address, namespace string
}

// connect contacts nothing yet.
func (c Config) connect(identity string) (server, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{DisableFile: true})
	if err != nil {
		return server{}, fmt.Errorf("the TEMPORAL_ variables: %w", err)
	}
	options.HostPort, options.Namespace = c.Address, cmp.Or(c.Namespace, options.Namespace, client.DefaultNamespace)
	options.Identity, options.Logger = identity, log.NewStructuredLogger(slog.New(slog.DiscardHandler))
	options.WorkerHeartbeatInterval = -1
	lazy, err := client.NewLazyClient(options)
	if err != nil {
		return server{}, fmt.Errorf("Temporal at %s: %w", c.Address, err) //nolint:staticcheck // It is a name.
	}
	return server{lazy, c.Address, options.Namespace}, nil
}

// check says whether the server answers, and lets this client into its namespace.
func (s server) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	_, err := s.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: s.namespace})
	return s.explain(err)
}

func (s server) query(ctx context.Context, id, name string, answer any) error {
	encoded, err := s.QueryWorkflow(ctx, id, "", name)
	if err == nil {
		err = encoded.Get(answer)
	}
	return s.explain(err)
}

func (s server) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use Temporal at %s: %w", s.address, err)
}

// A build is this program's file. Only workers with the very same can run its jobs.
type build struct {
	path, id string
	info     os.FileInfo
}

func thisBuild() (b build, err error) {
	if b.path, err = os.Executable(); err != nil {
		return b, err
	}
	file, err := os.Open(b.path)
	if err != nil {
		return b, err
	}
	defer file.Close()
	hash := sha256.New()
	if b.info, err = file.Stat(); err == nil {
		_, err = io.Copy(hash, file)
	}
	b.id = hex.EncodeToString(hash.Sum(nil)[:6])
	return b, err
}

// nameBuild keeps Temporal from hashing the program's file again, which would delay each job's start.
func nameBuild(id string) { worker.SetBinaryChecksum(id) }

func (b build) checkUnchanged() error {
	if now, err := os.Stat(b.path); err != nil || !os.SameFile(now, b.info) || !now.ModTime().Equal(b.info.ModTime()) {
		return fmt.Errorf("%s is no longer the build that this worker began with; start the worker again", b.path)
	}
	return nil
}

// pause returns false if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
