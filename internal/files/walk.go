package files

import (
	"context"
	"io/fs"
	"strings"
)

// Walk visits all but the folders under dir, in the order of the names. It
// enters no link, and passes over each file or folder whose name starts with
// one of the hidden characters.
func Walk(ctx context.Context, dir, hidden string, visit func(name string, entry fs.DirEntry) error) error {
	entries, err := ReadDir(ctx, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch name := Join(dir, entry.Name()); {
		case strings.ContainsAny(entry.Name()[:1], hidden):
		case entry.IsDir():
			err = Walk(ctx, name, hidden, visit)
		default:
			err = visit(name, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
