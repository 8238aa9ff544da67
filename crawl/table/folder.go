package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/rondo/rondo/internal/files"
)

// The entries of a table's folder. The manifest has its pending name until the database is there.
const (
	manifestFile, pendingFile = "rondo-table.json", "rondo-table.json.new"
	databaseDir, incomingDir  = "db", "incoming"

	formatName, formatVersion = "rondo-table", 1
)

type manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// ErrNotTable is wrapped by the error for a path that holds none. Nothing there has been changed.
var ErrNotTable = errors.New("it is not a table")

// Is says whether a path is a table's folder.
func Is(ctx context.Context, path string) bool {
	_, err := files.Stat(ctx, files.Join(path, manifestFile))
	return err == nil
}

type folder struct {
	vfs.FS
	dir string
}

func (f folder) path(name string) string { return f.PathJoin(f.dir, name) }

func (f folder) sortedDir() string { return f.PathJoin(f.dir, incomingDir, "sorted") }

// check says whether a table is yet to be made: in no folder, an empty one, or one where that was begun.
func (f folder) check(create bool) (isNew bool, _ error) {
	info, err := f.Stat(f.dir)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && create:
		return true, nil
	case missing:
		return false, fmt.Errorf("%w: there is no such folder; rondo table add makes one", ErrNotTable)
	case err == nil && !info.IsDir():
		return false, fmt.Errorf("%w, which is a folder; the table comes before any other argument", ErrNotTable)
	}
	var names []string
	if err == nil {
		names, err = f.List(f.dir)
	}
	switch {
	case err != nil:
		return false, err
	case slices.Contains(names, manifestFile):
		return false, f.checkManifest()
	case create && (len(names) == 0 || slices.Contains(names, pendingFile)):
		return true, nil
	}
	return false, fmt.Errorf("%w: it has no %s; rondo table add makes one in a new or empty folder", ErrNotTable, manifestFile)
}

func (f folder) checkManifest() error {
	file, err := f.Open(f.path(manifestFile))
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, 1<<16))
	var m manifest
	switch {
	case err != nil:
		return err
	case json.Unmarshal(text, &m) != nil || m.Format != formatName || m.Version < 1:
		return fmt.Errorf("%w: its %s is damaged, or another program's", ErrNotTable, manifestFile)
	case m.Version > formatVersion:
		return fmt.Errorf("it has version %d of the format, and this Rondo reads up to %d; get a newer one", m.Version, formatVersion)
	}
	return nil
}

// claim marks the folder, so that a creation that is cut short can be taken up again.
func (f folder) claim() error {
	if err := f.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	file, err := f.Create(f.path(pendingFile), vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	err = errors.Join(json.NewEncoder(file).Encode(manifest{formatName, formatVersion}), file.Sync(), file.Close())
	if err = errors.Join(err, f.sync(f.dir), f.sync(f.PathDir(f.dir))); err != nil {
		return err
	}
	return f.MkdirAll(f.path(databaseDir), 0o777)
}

func (f folder) publish() error {
	if err := f.sync(f.dir); err != nil {
		return err
	}
	if err := f.Rename(f.path(pendingFile), f.path(manifestFile)); err != nil {
		return err
	}
	return f.sync(f.dir)
}

// unmake undoes publish and claim, so that a crash leaves what a creation that is cut short would.
func (f folder) unmake(unlock func() error, withFolder bool) error {
	if err := errors.Join(f.Rename(f.path(manifestFile), f.path(pendingFile)), f.sync(f.dir), unlock()); err != nil {
		return err
	}
	err := errors.Join(f.RemoveAll(f.path(databaseDir)), f.RemoveAll(f.path(incomingDir)))
	if err == nil {
		err = f.Remove(f.path(pendingFile))
	}
	if err == nil && withFolder {
		err = f.Remove(f.dir)
	}
	return err
}

func (f folder) sync(dir string) error {
	file, err := f.OpenDir(dir)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
