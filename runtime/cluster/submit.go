package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"regexp"
	"strings"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A Client follows the jobs of a cluster, as the command jobs does.
type Client struct {
	server server
	// store, unless empty, takes the place of the one that a job was submitted with.
	store string
}

// Dial checks that the server answers.
func Dial(ctx context.Context, config Config) (*Client, error) {
	s, err := config.connect(submitter())
	if err != nil {
		return nil, err
	}
	if err := s.check(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return &Client{s, config.Store}, nil
}

// Close leaves the jobs running.
func (c *Client) Close() { c.server.Close() }

func submitter() string {
	host, _ := os.Hostname()
	if me, err := user.Current(); err == nil {
		return me.Username + "@" + host
	}
	return host
}

// A memo is what Temporal lists of a job.
type memo struct {
	Command, Store, Submitter, Build string
	Sites                            []string
}

const memoField = "rondo"

func isJobID(id string) bool { return regexp.MustCompile(`^[a-z0-9-]{1,64}$`).MatchString(id) }

// submit uploads those inputs that are not in the store, tells uploaded of their bytes so far, and returns the job's id.
func (c *Client) submit(ctx context.Context, job hosted.Job, uploaded func(bytes int64)) (id string, err error) {
	timeout := cmp.Or(job.Timeout, hosted.DefaultTimeout)
	store, err := blobs.Open(ctx, c.store, blobs.Options{Patience: storePatience(timeout)})
	if err != nil {
		return "", err
	}
	defer store.Close()
	build, err := thisBuild()
	if err != nil {
		return "", err
	}
	dir := jobdir.Dir{Store: store, ID: time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])}
	request, uploads, err := requestFor(ctx, dir, job)
	if err != nil {
		return "", err
	}

	var bytes int64
	for i := 0; i < len(uploads) && err == nil; i++ {
		err = store.Upload(ctx, request.Inputs[uploads[i]], blobs.LocalPath(uploads[i]), func(more int64) { bytes += more; uploaded(bytes) })
	}
	state := master.State{Timeout: timeout, MaxWorkers: job.MaxWorkers, NoBackups: job.NoBackups}
	if err == nil && job.Layout != nil {
		state.Sites, state.Output = job.Layout.SiteNames(), job.Layout.Output
		state.Request, err = request.Encode()
	} else if err == nil {
		err = dir.PutRequest(ctx, request)
	}
	if err == nil { // once asked for, it must not be left running unknown
		_, err = c.server.ExecuteWorkflow(context.WithoutCancel(ctx), client.StartWorkflowOptions{
			ID: dir.ID, TaskQueue: master.Queue(build.id), WorkflowTaskTimeout: max(time.Second, min(timeout/3, 10*time.Second)),
			Memo: map[string]any{memoField: memo{job.Command, store.String(), submitter(), build.id, state.Sites}},
		}, master.Workflow, state)
		err = c.server.explain(err)
	}
	if err != nil {
		tidying, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		_ = dir.Sweep(tidying, nil) // the first error says more
		return "", err
	}
	return dir.ID, nil
}

func requestFor(ctx context.Context, dir jobdir.Dir, job hosted.Job) (r jobdir.Request, uploads []string, err error) {
	r = jobdir.Request{Args: job.Args, Inputs: map[string]string{}, Outputs: map[string]string{}, Terms: job.Terms}
	if r.Folder, err = os.Getwd(); err != nil {
		return r, nil, err
	}
	for _, name := range job.Inputs {
		key, inside, err := dir.KeyOf(name)
		switch {
		case err != nil:
			return r, nil, err
		case inside:
			r.Inputs[name] = key
		case r.Inputs[name] == "":
			r.Inputs[name], uploads = dir.Input(len(uploads)), append(uploads, name)
		}
	}
	for _, name := range job.Outputs {
		if r.Outputs[name], err = outputKey(ctx, dir.Store, name); err != nil {
			return r, nil, err
		}
	}
	return r, uploads, nil
}

// outputKey returns "" for an output that the submitter is to fetch.
func outputKey(ctx context.Context, store *blobs.Store, name string) (string, error) {
	key, inside, err := store.KeyOf(name)
	if err != nil || !inside || !storedir.HasExtension(name) {
		return key, err
	}
	// A folder in a store cannot be replaced all at once.
	switch _, err := files.Stat(files.With(ctx, store.Mount(map[string]string{name: key})), name); {
	case errors.Is(err, fs.ErrNotExist):
		return key, nil
	case err == nil && files.IsURL(blobs.LocalPath(name)):
		return "", fmt.Errorf("%s exists already; remove it, or give another name", name)
	default:
		return "", err
	}
}
