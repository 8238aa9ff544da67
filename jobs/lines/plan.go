package lines

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/input"
)

// A file is cut into about this many pieces, within these sizes. Longer ones
// combine better, and more of them keep more threads busy.
const (
	piecesPerFile   = 16
	leastPieceBytes = 4 << 20
	mostPieceBytes  = 64 << 20
)

// A group is the pieces of one split.
type group struct {
	pieces []piece
	bytes  int64
	closed bool
}

func (f Files) plan(ctx context.Context) (groups []group, err error) {
	for _, path := range f.paths {
		files, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := f.cut(ctx, file); err != nil {
				return nil, err
			}
			alone := file.size >= leastPieceBytes || file.stream
			for i := range max(1, len(file.lineEnds)) {
				if last := len(groups) - 1; alone || last < 0 || groups[last].closed {
					groups = append(groups, group{})
				}
				g, p := &groups[len(groups)-1], piece{file, i}
				g.pieces, g.bytes = append(g.pieces, p), g.bytes+p.storedBytes()
				g.closed = alone || g.bytes >= leastPieceBytes
			}
		}
	}
	return groups, nil
}

// cut leaves a file whole unless its stored bytes are its lines.
func (f Files) cut(ctx context.Context, file *file) error {
	if file.size < 2*leastPieceBytes {
		return nil
	}
	content, err := input.Opener{Raw: f.raw}.Open(ctx, file.path)
	if err != nil {
		return err
	}
	defer content.Close()
	if content.Compressed() || !f.exact && hasMark(content.Head()) {
		return nil
	}
	file.lineEnds = make([]lineCount, max(min(piecesPerFile, file.size/leastPieceBytes), file.size/mostPieceBytes))
	return nil
}

func filesAt(path string) (files []*file, err error) {
	if path == "-" {
		return []*file{{path: path, name: input.NameOf(path), stream: true}}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []*file{{path: path, name: path, size: info.Size(), stream: !info.Mode().IsRegular()}}, nil
	}
	// The separator makes a link to a folder count as one.
	root := strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden:
			return nil
		case err != nil || entry.IsDir():
			return err
		}
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			files = append(files, &file{path: path, name: path, size: info.Size()})
		}
		return err
	})
	if err == nil && len(files) == 0 {
		return nil, &input.Error{File: path, Err: errors.New("this folder has no files to read")}
	}
	return files, err
}
