// Package blobs is a cluster's shared file system: a folder, or a bucket of S3.
//
// A key names an object, or the tree of objects below it. One that is absent
// gives [fs.ErrNotExist]. Failures are retried, unless they are refusals.
package blobs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"syscall"
	"time"

	"gocloud.dev/blob"

	"github.com/rondo/rondo/internal/files"
)

// Options say how a store bears failures.
type Options struct {
	// Patience is how long failures are retried without progress; 0 is 20 s.
	Patience time.Duration
	// Failed, unless nil, is told of a refusal or the end of patience, before the error is returned.
	Failed func(error)
}

// A Store is safe for concurrent use.
type Store struct {
	address address
	medium  medium
}

// A medium takes keys that have been checked.
type medium interface {
	// view sees keys as names. It may remember what it has listed.
	view() files.System
	get(ctx context.Context, key string) ([]byte, error)
	put(ctx context.Context, key string, fill func(io.Writer) error) error
	// copyInside does nothing, and says so, if the bytes have to pass through this process.
	copyInside(ctx context.Context, toKey, fromKey string, size int64) (done bool, err error)
	removeAll(ctx context.Context, key string) error
	io.Closer
}

// Open opens file:///FOLDER or a plain path, which it makes if need be, or
// s3://BUCKET/PREFIX with gocloud's parameters. It contacts no server.
func Open(ctx context.Context, url string, o Options) (*Store, error) {
	a, err := parseAddress(url)
	if err != nil {
		return nil, err
	}
	s := &Store{address: a}
	p := patience{store: s.String(), limit: cmp.Or(o.Patience, 20*time.Second), failed: o.Failed}
	if a.bucket == "" {
		s.medium, err = openFolder(a.folder, p)
	} else {
		s.medium, err = openBucket(ctx, a, p)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// String returns an absolute URL that [Open] takes.
func (s *Store) String() string { return s.address.String() }

// Close releases the store.
func (s *Store) Close() error { return s.medium.Close() }

// Probe asks a bucket's server once, and briefly, whether the store can be used.
// Only the error for a bucket that does not exist wraps [ErrURL]; any other may pass.
func (s *Store) Probe(ctx context.Context) error {
	b, isBucket := s.medium.(*bucket)
	if !isBucket {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	_, _, err := b.blobs.ListPage(ctx, blob.FirstPageToken, 1, &blob.ListOptions{Prefix: s.jobsKey() + "/"})
	if codeOf(err) == "NoSuchBucket" {
		return badURL("the bucket of %s does not exist; create it, or give another --store", s)
	}
	return err
}

// Put writes an object, which appears whole or not at all. A retry may call
// fill again. An error of fill's own is returned as it is.
func (s *Store) Put(ctx context.Context, key string, fill func(io.Writer) error) error {
	if err := checkInside(key); err != nil {
		return err
	}
	return s.medium.put(ctx, key, fill)
}

// Get reads an object.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	if err := checkInside(key); err != nil {
		return nil, err
	}
	content, err := s.medium.get(ctx, key)
	return content, absentAs("read", key, err)
}

// Open opens an object, to be read until ctx ends. In a folder it is an *os.File.
func (s *Store) Open(ctx context.Context, key string) (files.File, error) {
	if err := checkInside(key); err != nil {
		return nil, err
	}
	file, err := s.medium.view().Open(ctx, key)
	return file, absentAs("open", key, err)
}

// RemoveAll removes an object or a tree, if there is one, with any writes to it that were left half done.
func (s *Store) RemoveAll(ctx context.Context, key string) error {
	if err := checkInside(key); err != nil {
		return err
	}
	return s.medium.removeAll(ctx, key)
}

// absentAs says under which name an object was missed, in the words used of a local file.
func absentAs(op, name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &fs.PathError{Op: op, Path: name, Err: syscall.ENOENT}
	}
	return err
}
