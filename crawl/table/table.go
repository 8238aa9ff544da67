package table

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/rondo/rondo/iterate"
)

// A Mode says what a table is opened for.
type Mode int

// The modes.
const (
	Read Mode = iota
	Write
	// Create is Write, and makes the table if the folder is missing or empty. Close undoes that if all changes to it have failed.
	Create
)

var (
	// ErrInUse is wrapped by the error for a table that is open elsewhere.
	ErrInUse = errors.New("it is in use, and only one process at a time can open a table; try again once the other has ended")
	// ErrClosed is the error for a table or a snapshot that has been.
	ErrClosed = errors.New("the table is closed")
)

// A Table may be used by any number of goroutines at once. What a method
// has stored when it returns survives a crash.
type Table struct {
	view
	folder  folder
	db      *pebble.DB
	options *pebble.Options
	lock    *pebble.Lock

	// writing lets one bulk change run at a time.
	writing sync.Mutex

	// A new table is removed again if it has only refused changes.
	isNew, madeFolder bool
	refused, changed  atomic.Bool
}

// Open opens the table in a folder.
func Open(dir string, mode Mode) (*Table, error) {
	// Within one process, the lock goes by the name, which can be settled only once the folder is there.
	_, missing := os.Lstat(dir)
	if mode == Create {
		_ = os.MkdirAll(dir, 0o777) // open says why it cannot be
	}
	path, err := filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	var t *Table
	if err == nil {
		t, err = open(folder{vfs.Default, path}, mode)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, nameDamage(err))
	}
	t.madeFolder = errors.Is(missing, fs.ErrNotExist)
	return t, nil
}

func open(f folder, mode Mode) (_ *Table, err error) {
	isNew, err := f.check(mode == Create)
	if err == nil && isNew {
		err = f.claim()
	}
	if err != nil {
		return nil, err
	}
	t := &Table{folder: f, isNew: isNew, view: view{users: new(users), watch: newWatch(mode == Read)}}
	if t.lock, err = f.lock(mode); err != nil {
		return nil, err
	}
	if !isNew {
		err = f.checkEnding()
	}
	if err == nil && mode != Read {
		err = f.beginWriting()
	}
	if err != nil {
		return nil, errors.Join(err, t.unlock())
	}
	t.options = &pebble.Options{
		FS: f.FS, Lock: t.lock, ReadOnly: mode == Read, ErrorIfNotExists: !isNew,
		FormatMajorVersion: pebble.FormatTableFormatV6, CacheSize: 16 << 20, MaxOpenFiles: 250,
		Logger: t.watch, EventListener: t.watch.listener(),
	}
	t.options.Levels[0].BlockSize = 8 << 10
	t.options.EnsureDefaults()
	var db *pebble.DB
	if err := t.watch.await(func() (err error) { db, err = pebble.Open(f.path(databaseDir), t.options); return err }); err != nil {
		return nil, errors.Join(err, t.unlock())
	}
	t.db, t.reader = db, db
	if isNew {
		err = f.publish()
	}
	if err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Close waits for the calls and the scans that are under way, and closes any snapshots.
func (t *Table) Close() error {
	if !t.users.close() {
		return nil
	}
	err := t.watch.awaitEnd(t.db.Close)
	switch {
	case err != nil || t.options.ReadOnly:
	case t.isNew && t.refused.Load() && !t.changed.Load():
		return t.folder.unmake(t.unlock, t.madeFolder)
	case t.watch.failed.Err() == nil:
		err = t.folder.endWriting()
	}
	return errors.Join(err, t.unlock())
}

// unlock leaves the lock with a database that could not be closed.
func (t *Table) unlock() error {
	if t.watch.stuck.Err() != nil {
		return nil
	}
	return t.lock.Close()
}

// A Snapshot is a table as it was when it was taken, whatever is written later.
type Snapshot struct{ view }

// Snapshot returns one, which should be closed, since it keeps space from being freed.
func (t *Table) Snapshot() (*Snapshot, error) {
	return t.snapshot(func(view) func() { return func() {} })
}

// snapshot lets its caller keep iterators open, even if it is the table that closes it.
func (t *Table) snapshot(prepare func(view) (beforeClosing func())) (*Snapshot, error) {
	leave, err := t.users.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	var taken *pebble.Snapshot
	if err := t.watch.await(func() error { taken = t.db.NewSnapshot(); return nil }); err != nil {
		return nil, err
	}
	s := &Snapshot{view{reader: taken, watch: t.watch}}
	beforeClosing := prepare(s.view)
	s.users = t.users.adopt(func() {
		beforeClosing()
		_ = t.watch.awaitEnd(taken.Close) // it fails only with the table
	})
	return s, nil
}

// Close waits for the scans that are under way.
func (s *Snapshot) Close() { s.users.close() }

// change runs a bulk change by itself.
func (t *Table) change(ctx context.Context, on iterate.Executor, do func(w *writer) error) error {
	leave, err := t.users.enter()
	if err != nil {
		return err
	}
	defer leave()
	if t.options.ReadOnly {
		return errors.New("the table was opened only for reading")
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	if err := do(&writer{t, ctx, on}); err != nil {
		t.refused.Store(true)
		return err
	}
	t.changed.Store(true)
	return nil
}
