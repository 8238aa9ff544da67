package blobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rondo/rondo/internal/files"
)

// A folder keeps each object as a plain file. It does without fileblob, which
// escapes or hides some names, never syncs, and lists past errors in silence.
type folder struct {
	root string
	patience
}

func openFolder(root string, p patience) (folder, error) {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return folder{}, fmt.Errorf("cannot use the store %s: %w", p.store, err)
	}
	p.mayPass = func(err error) bool {
		refusals := []error{fs.ErrPermission, fs.ErrExist, syscall.EROFS, syscall.EISDIR, syscall.ENAMETOOLONG, syscall.ELOOP}
		return !slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
	}
	return folder{root, p}, nil
}

func (f folder) path(key string) string { return filepath.Join(f.root, filepath.FromSlash(key)) }
func (f folder) view() files.System     { return f }
func (folder) Close() error             { return nil }

// look takes what lies below a file to be absent.
func look[T any](ctx context.Context, f folder, key string, at func(path string) (T, error)) (T, error) {
	return obtain(ctx, f.patience, func() (T, error) {
		found, err := at(f.path(key))
		if errors.Is(err, syscall.ENOTDIR) {
			if root, _ := os.Stat(f.root); root != nil && root.IsDir() {
				err = fs.ErrNotExist
			}
		}
		return found, err
	})
}

func (f folder) Stat(ctx context.Context, key string) (fs.FileInfo, error) {
	return look(ctx, f, key, os.Stat)
}

func (f folder) ReadDir(ctx context.Context, key string) ([]fs.DirEntry, error) {
	entries, err := look(ctx, f, key, os.ReadDir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), draftPrefix) }), err
}

func (f folder) Resolve(ctx context.Context, key string) (string, error) {
	return look(ctx, f, key, filepath.EvalSymlinks)
}

func (f folder) Open(ctx context.Context, key string) (files.File, error) {
	file, err := look(ctx, f, key, os.Open)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (f folder) get(ctx context.Context, key string) ([]byte, error) {
	return look(ctx, f, key, os.ReadFile)
}

const draftPrefix = ".rondo-draft-"

// draftsOf starts the names of an object's temporary files, which lie beside it.
func draftsOf(key string) string {
	return fmt.Sprintf("%s%.8x-", draftPrefix, sha256.Sum256([]byte(path.Base(key))))
}

func (f folder) put(ctx context.Context, key string, fill func(io.Writer) error) error {
	// A retry takes the same name, since the failure may have kept its draft from being removed.
	draft := filepath.Join(filepath.Dir(f.path(key)), draftsOf(key)+rand.Text())
	var fillErr error
	err := f.persist(ctx, func() error {
		file, err := createDraft(draft)
		if err != nil {
			return err
		}
		defer os.Remove(file.Name())
		defer file.Close()
		w := &draftWriter{file: file}
		if err := fill(w); w.err != nil {
			return w.err
		} else if fillErr = err; err != nil {
			return nil
		}
		if err := cmp.Or(file.Sync(), file.Close(), ctx.Err()); err != nil {
			return err
		}
		return os.Rename(file.Name(), f.path(key))
	})
	return cmp.Or(err, fillErr)
}

var errPruned = errors.New("a folder is removed as soon as it is made")

func createDraft(name string) (file *os.File, err error) {
	dir := filepath.Dir(name)
	if err = os.MkdirAll(dir, 0o777); err == nil {
		file, err = os.Create(name)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s: %w", dir, errPruned) // by another's removeAll
	}
	return file, err
}

// A draftWriter tells the store's failures from those of whoever fills it.
type draftWriter struct {
	file *os.File
	err  error
}

func (w *draftWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

func (folder) copyInside(context.Context, string, string, int64) (bool, error) { return false, nil }

func (f folder) removeAll(ctx context.Context, key string) error {
	return f.persist(ctx, func() error {
		dir, drafts := filepath.Dir(f.path(key)), draftsOf(key)
		err := os.RemoveAll(f.path(key))
		if errors.Is(err, syscall.ENOTEMPTY) {
			return fmt.Errorf("%s is still being written", key)
		}
		beside, _ := os.ReadDir(dir) // it need not exist
		for _, entry := range beside {
			if strings.HasPrefix(entry.Name(), drafts) {
				err = cmp.Or(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
			}
		}
		for above := path.Dir(key); above != "."; above = path.Dir(above) {
			_ = syscall.Rmdir(f.path(above)) // it takes only an empty folder, and no link to one
		}
		return err
	})
}
