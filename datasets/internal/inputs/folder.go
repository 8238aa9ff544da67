// Package inputs lists the parts in a folder, and tells what a file is by its
// name and its first bytes.
package inputs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// FilesAt returns the parts of one table in a folder, and any other path as it is.
func FilesAt(ctx context.Context, path string) ([]string, error) {
	if info, err := files.Stat(ctx, path); path == "-" || err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	parts, err := Under(ctx, path)
	if err != nil {
		return nil, err
	}
	return parts, CheckAlike(path, parts)
}

// Under lists the parts under a folder, as Spark and Hadoop write them: with
// names that start with a dot or an underscore for all that is not data.
func Under(ctx context.Context, dir string) (parts []string, err error) {
	err = files.Walk(ctx, dir, "._", func(name string, _ fs.DirEntry) error {
		parts = append(parts, name)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, &input.Error{File: dir, Err: errors.New("this folder has no files to read")}
	}
	return parts, nil
}

// CheckAlike refuses a folder whose files are of several kinds.
func CheckAlike(dir string, parts []string) error {
	for _, file := range parts {
		if kindOfPart(file) != kindOfPart(parts[0]) {
			return &input.Error{
				File: dir, Err: fmt.Errorf("%s and %s do not look like parts of one table", parts[0], file),
				Fix: "give the files themselves, or move the others away",
			}
		}
	}
	return nil
}

// kindOfPart is a file's extension, without the number that a part may have there.
func kindOfPart(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if strings.HasPrefix(name, "readme") || strings.HasPrefix(name, "licen") {
		return name
	}
	return strings.TrimRight(input.Extension(name), ".-_0123456789")
}
