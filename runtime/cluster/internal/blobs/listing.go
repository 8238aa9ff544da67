package blobs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/rondo/rondo/internal/files"
)

// A listing shows a bucket as folders and files. It lists a whole tree at once,
// and remembers what exists, since objects do not change.
type listing struct {
	bucket *bucket
	mu     sync.Mutex
	known  map[string]info
	// unread has the folders that were listed with one above them. Each serves
	// once, for the walk that is under way: the next may find more.
	unread map[string][]fs.DirEntry
}

func (b *bucket) view() files.System {
	return &listing{bucket: b, known: map[string]info{}, unread: map[string][]fs.DirEntry{}}
}

func (l *listing) Stat(ctx context.Context, key string) (fs.FileInfo, error) {
	l.mu.Lock()
	found, ok := l.known[key]
	l.mu.Unlock()
	if ok {
		return found, nil
	}
	found, err := l.bucket.stat(ctx, key)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known[key] = found
	return found, nil
}

func (b *bucket) stat(ctx context.Context, key string) (found info, _ error) {
	err := b.persist(ctx, func() error {
		attributes, err := b.blobs.Attributes(ctx, key)
		// Servers that keep real folders answer for those too.
		if err == nil && attributes.Size == 0 && strings.Contains(attributes.ContentType, "directory") {
			found = info{key: key, isDir: true}
		} else if err == nil {
			found = info{key: key, size: attributes.Size, modified: attributes.ModTime}
		}
		return orAbsent(err)
	})
	if !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	below, err := b.list(ctx, key, 1)
	if err == nil && len(below) == 0 {
		err = fs.ErrNotExist
	}
	return info{key: key, isDir: true}, err
}

func (l *listing) ReadDir(ctx context.Context, key string) ([]fs.DirEntry, error) {
	l.mu.Lock()
	entries, ok := l.unread[key]
	delete(l.unread, key)
	l.mu.Unlock()
	if ok {
		return entries, nil
	}
	folders, err := l.bucket.folders(ctx, key)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for dir, children := range folders {
		entries := make([]fs.DirEntry, len(children))
		for i, child := range children {
			l.known[child.key], entries[i] = child, fs.FileInfoToDirEntry(child)
		}
		l.unread[dir] = entries
	}
	defer delete(l.unread, key)
	return l.unread[key], nil
}

// folders returns what each folder of a tree holds, in order.
func (b *bucket) folders(ctx context.Context, root string) (map[string][]info, error) {
	objects, err := b.list(ctx, root, 0)
	if err != nil {
		return nil, err
	} else if len(objects) == 0 {
		return nil, fs.ErrNotExist
	}
	folders := map[string][]info{root: nil}
	var addFolder func(key string)
	addFolder = func(key string) {
		if _, ok := folders[key]; !ok {
			addFolder(path.Dir(key))
			folders[key], folders[path.Dir(key)] = nil, append(folders[path.Dir(key)], info{key: key, isDir: true})
		}
	}
	for _, o := range objects {
		// Some tools mark a folder with an empty object.
		key, isMark := strings.CutSuffix(o.Key, "/")
		if err := checkInside(key); err != nil {
			return nil, err
		} else if isMark {
			addFolder(key)
			continue
		}
		addFolder(path.Dir(key))
		folders[path.Dir(key)] = append(folders[path.Dir(key)], info{key: key, size: o.Size, modified: o.ModTime})
	}
	for _, children := range folders {
		slices.SortFunc(children, func(a, b info) int { return strings.Compare(a.key, b.key) })
	}
	return folders, nil
}

func (*listing) Resolve(_ context.Context, key string) (string, error) { return "/" + key, nil }

func (l *listing) Open(ctx context.Context, key string) (files.File, error) {
	found, err := l.Stat(ctx, key)
	if err != nil {
		return nil, err
	} else if found.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: key, Err: syscall.EISDIR}
	}
	o := &object{ctx: ctx, bucket: l.bucket, key: key, info: found}
	return objectFile{io.NewSectionReader(o, 0, found.Size()), o}, nil
}

type info struct {
	key      string
	size     int64
	modified time.Time
	isDir    bool
}

func (i info) Name() string { return path.Base(i.key) }
func (i info) Size() int64  { return i.size }
func (i info) IsDir() bool  { return i.isDir }
func (i info) Sys() any     { return files.Identity(i.key) }

// ModTime drops the fraction that a listing has and a header lacks.
func (i info) ModTime() time.Time { return i.modified.Truncate(time.Second) }

func (i info) Mode() fs.FileMode {
	if i.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
