package lines

import (
	"context"
	"errors"
	"io/fs"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// A file is cut into about this many pieces, within these sizes. Longer ones
// combine better, and more of them keep more threads busy.
const (
	piecesPerFile   = 16
	leastPieceBytes = 4 << 20
	mostPieceBytes  = 64 << 20

	mostFilesInSplit = 4096
)

// A group is the pieces of one split.
type group struct {
	pieces []piece
	bytes  int64
	closed bool
}

type planner struct {
	Files
	groups []group
}

func (f Files) plan(ctx context.Context) ([]group, error) {
	p := planner{Files: f}
	for _, path := range f.paths {
		if len(p.groups) > 0 && len(f.paths) <= input.FewPaths {
			p.groups[len(p.groups)-1].closed = true
		}
		info, err := files.Stat(ctx, path)
		switch {
		case path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular():
			err = nil
			p.add(piece{path: path}, 0, true)
		case err == nil && info.IsDir():
			err = p.addFolder(ctx, path)
		case err == nil:
			err = p.addFile(ctx, path, info)
		}
		if err != nil {
			return nil, err
		}
	}
	return p.groups, nil
}

func (p *planner) add(next piece, bytes int64, alone bool) {
	if last := len(p.groups) - 1; alone || last < 0 || p.groups[last].closed {
		p.groups = append(p.groups, group{})
	}
	g := &p.groups[len(p.groups)-1]
	g.pieces, g.bytes = append(g.pieces, next), g.bytes+bytes
	g.closed = alone || g.bytes >= leastPieceBytes || len(g.pieces) == mostFilesInSplit
}

// addFile leaves a file whole unless it is large, and its stored bytes are its lines.
func (p *planner) addFile(ctx context.Context, path string, info fs.FileInfo) error {
	size := info.Size()
	whole := size < 2*leastPieceBytes
	if !whole {
		content, err := input.Opener{Raw: p.raw}.Open(ctx, path)
		if err != nil {
			return err
		}
		defer content.Close()
		whole = content.Compressed() || !p.exact && hasMark(content.Head())
	}
	if whole {
		p.add(piece{path: path}, size, size >= leastPieceBytes)
		return ctx.Err()
	}
	cut := &cutFile{info, make([]lineCount, max(min(piecesPerFile, size/leastPieceBytes), size/mostPieceBytes))}
	for number := range cut.lineEnds {
		next := piece{path, cut, number}
		start, end := next.span()
		p.add(next, end-start, true)
	}
	return nil
}

// addFolder follows links only to files.
func (p *planner) addFolder(ctx context.Context, dir string) error {
	found := false
	err := files.Walk(ctx, dir, ".", func(path string, entry fs.DirEntry) error {
		info, err := files.Stat(ctx, path)
		if errors.Is(err, fs.ErrNotExist) && entry.Type() == fs.ModeSymlink || err == nil && !info.Mode().IsRegular() {
			return nil
		} else if err != nil {
			return err
		}
		found = true
		return p.addFile(ctx, path, info)
	})
	if err == nil && !found {
		return &input.Error{File: dir, Err: errors.New("this folder has no files to read")}
	}
	return err
}
