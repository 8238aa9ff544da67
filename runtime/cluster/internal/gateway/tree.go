package gateway

import (
	"context"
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

// A Tree is a file or a folder of another site, as a system whose root is ".". It is listed once.
type Tree struct {
	site *Site
	// name is what the site's workers call it, and shown is what the user does.
	name, shown string
	heads       bool

	mu      sync.Mutex
	nodes   map[string]*node
	refusal error
}

// Tree lists the starts of large files too, if it is an input.
func (s *Site) Tree(name, shown string, isInput bool) *Tree {
	return &Tree{site: s, name: name, shown: shown, heads: isInput}
}

type node struct {
	entry
	name     string
	isDir    bool
	children []fs.DirEntry
}

func (n *node) Name() string       { return path.Base(n.name) }
func (n *node) Size() int64        { return n.entry.Size }
func (n *node) IsDir() bool        { return n.isDir }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return files.Identity(n.name) }

func (n *node) Mode() fs.FileMode {
	if n.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

func (t *Tree) find(ctx context.Context, name string) (*node, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.nodes == nil && t.refusal == nil {
		listing := &transfer{Site: t.site, ctx: ctx, name: t.shown, left: Request{Name: []byte(t.name), Lists: true, Heads: t.heads}}
		defer listing.close()
		err := listing.begin()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.nodes, t.refusal = map[string]*node{}, err
		for _, e := range listing.answer.Entries {
			t.add(path.Clean("."+e.Below), &node{entry: e})
		}
		for _, n := range t.nodes {
			slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		}
	}
	if n := t.nodes[name]; n != nil || t.refusal != nil {
		return n, t.refusal
	}
	return nil, fs.ErrNotExist
}

func (t *Tree) add(name string, n *node) {
	if n.name, t.nodes[name] = path.Join(t.name, name), n; name == "." {
		return
	}
	dir := path.Dir(name)
	if t.nodes[dir] == nil {
		t.add(dir, &node{isDir: true})
	}
	t.nodes[dir].children = append(t.nodes[dir].children, fs.FileInfoToDirEntry(n))
}

// Stat implements [files.System].
func (t *Tree) Stat(ctx context.Context, name string) (fs.FileInfo, error) {
	n, err := t.find(ctx, name)
	if err != nil {
		return nil, err
	}
	return n, nil
}

// ReadDir implements [files.System].
func (t *Tree) ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error) {
	n, err := t.find(ctx, name)
	if err != nil {
		return nil, err
	} else if !n.isDir {
		return nil, &fs.PathError{Op: "open", Path: path.Join(t.shown, name), Err: syscall.ENOTDIR}
	}
	return slices.Clone(n.children), nil
}

// Resolve implements [files.System].
func (t *Tree) Resolve(_ context.Context, name string) (string, error) {
	return path.Join("/", t.site.Name, t.name, name), nil
}

// Open returns a [*File].
func (t *Tree) Open(ctx context.Context, name string) (files.File, error) {
	n, err := t.find(ctx, name)
	if err != nil {
		return nil, err
	} else if n.isDir {
		return nil, &fs.PathError{Op: "open", Path: path.Join(t.shown, name), Err: syscall.EISDIR}
	}
	f := &File{node: n, start: transfer{Site: t.site, ctx: ctx, name: path.Join(t.shown, name)}}
	f.SectionReader = io.NewSectionReader(readerAt{f}, 0, n.Size())
	return f, nil
}
