package blobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/storedir"
)

// Upload stores a local file, a pipe ("-" is standard input) or a tree. Of a
// tree it leaves out what readers do: names that start with a dot, and pipes,
// sockets and devices. Unless nil, progress is told of each further count
// of bytes, by one goroutine at a time.
func (s *Store) Upload(ctx context.Context, key, path string, progress func(bytes int64)) error {
	ctx = files.Local(ctx)
	var mu sync.Mutex
	tell := func(bytes int64) {
		if mu.Lock(); progress != nil {
			progress(bytes)
		}
		mu.Unlock()
	}
	if path == "-" {
		return s.uploadFile(ctx, key, path, false, tell)
	}
	return eachFile(ctx, path, ".", func(ctx context.Context, f Member) error {
		return s.uploadFile(ctx, key+f.Below, f.Name, f.Info.Mode().IsRegular(), tell)
	})
}

func (s *Store) uploadFile(ctx context.Context, key, path string, canRepeat bool, tell func(int64)) error {
	var told int64
	var failure error
	return s.Put(ctx, key, func(w io.Writer) error {
		if told > 0 && !canRepeat {
			return fmt.Errorf("the store %s failed, and %s cannot be read twice: %w", s, input.NameOf(path), cmp.Or(failure, io.ErrShortWrite))
		}
		var read int64
		file, err := input.Opener{Raw: true, Progress: func(bytes int64) {
			if read += bytes; read > told {
				tell(read - told)
				told = read
			}
		}}.Open(ctx, path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, failure = io.Copy(w, file)
		return failure
	})
}

// Copy copies an object or a tree, each file whole or not at all.
func (s *Store) Copy(ctx context.Context, toKey, fromKey string) error {
	if err := cmp.Or(checkInside(toKey), checkInside(fromKey)); err != nil {
		return err
	}
	name := "./" + fromKey
	return eachFile(files.With(ctx, s.Mount(map[string]string{name: fromKey})), name, "", func(ctx context.Context, f Member) error {
		if done, err := s.medium.copyInside(ctx, toKey+f.Below, fromKey+f.Below, f.Info.Size()); done {
			return err
		}
		return s.medium.put(ctx, toKey+f.Below, f.copier(ctx))
	})
}

// Import stores a file or a tree of the context's system.
func (s *Store) Import(ctx context.Context, key, name string) error {
	return eachFile(ctx, name, "", func(ctx context.Context, f Member) error { return s.Put(ctx, key+f.Below, f.copier(ctx)) })
}

// Members returns the files that [Store.Upload] would take, from the context's system.
func Members(ctx context.Context, root string) ([]Member, error) {
	info, err := files.Stat(ctx, root)
	if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return []Member{{root, "", info}}, nil
	}
	return membersOf(ctx, root, ".")
}

// A Member is a file of a tree, or the only one.
type Member struct {
	Name  string
	Below string // its path in the tree, from a slash on; "" for the only one
	Info  fs.FileInfo
}

func (m Member) copier(ctx context.Context) func(io.Writer) error {
	return func(w io.Writer) error {
		file, err := input.Opener{Raw: true}.Open(ctx, m.Name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}
}

// eachFile leaves a manifest until last, since it says that the rest is there.
func eachFile(ctx context.Context, root, hidden string, do func(context.Context, Member) error) error {
	info, err := files.Stat(ctx, root)
	if err != nil {
		return err
	} else if !info.IsDir() {
		return do(ctx, Member{root, "", info})
	}
	members, err := membersOf(ctx, root, hidden)
	if err != nil {
		return err
	}
	var last []Member
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Below == "/"+storedir.Manifest }); i >= 0 {
		last = append(last, members[i])
		members = slices.Delete(members, i, i+1)
	}
	if err := inParallel(ctx, members, do); err != nil {
		return err
	}
	return inParallel(ctx, last, do)
}

func membersOf(ctx context.Context, root, hidden string) (members []Member, _ error) {
	err := files.Walk(ctx, root, hidden, func(name string, entry fs.DirEntry) error {
		info, err := files.Stat(ctx, name)
		switch {
		case errors.Is(err, fs.ErrNotExist) && entry.Type() == fs.ModeSymlink:
			// It may be a missing part of the input, which a worker could not tell from none.
			return &input.Error{File: name, Err: errors.New("a link that leads nowhere cannot be copied to the store"), Fix: "restore its file, or remove it"}
		case err != nil:
			return err
		case info.IsDir():
			// A crawl's readers follow it and others do not, so either choice could change a result.
			return &input.Error{File: name, Err: errors.New("a link to a folder cannot be copied to the store"), Fix: "remove it, or put a copy of the folder in its place"}
		case !info.Mode().IsRegular():
			return nil
		}
		below, err := filepath.Rel(root, name)
		members = append(members, Member{name, "/" + filepath.ToSlash(below), info})
		return err
	})
	if err == nil && len(members) == 0 {
		err = &input.Error{File: root, Err: errors.New("this folder has no files to read")}
	}
	return members, err
}

// filesAtOnce is as many connections as AWS's client keeps open.
const filesAtOnce = 10

func inParallel[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(filesAtOnce)
	for _, item := range items {
		if running.Err() == nil {
			group.Go(func() error { return do(running, item) })
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
