// Package storedir knows a store's folder by its name and its files.
package storedir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/output"
)

// The files of a store, and the name of the format in its manifest.
const (
	Manifest     = "manifest.json"
	Names        = "names.arrow"
	PartFormat   = "part-%05d.arrow"
	ColumnFormat = "column-%05d.arrow"
	FormatName   = "rondo-store"
)

// HasExtension reports whether a path is named as stores are: NAME.rondo.
func HasExtension(path string) bool {
	return strings.EqualFold(filepath.Ext(filepath.Clean(path)), ".rondo")
}

// HasManifest reports whether a folder's manifest is a store's, and not another tool's.
func HasManifest(ctx context.Context, dir string) bool {
	file, err := files.Open(ctx, files.Join(dir, Manifest))
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 256))
	return bytes.Contains(head, []byte(`"`+FormatName+`"`))
}

// CheckPlace returns an error unless a store can be written at path with nothing else lost.
func CheckPlace(path string) error {
	path = filepath.Clean(path)
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write a store, which is a folder: %w", err)
	}
	for _, entry := range entries {
		if !isOwnFile(path, entry.Name()) {
			return fmt.Errorf("will not replace %s: its file %q may be no part of a store; remove the folder, or give another name", path, entry.Name())
		}
	}
	return output.CheckFolder(path)
}

func isOwnFile(dir, name string) bool {
	for _, format := range []string{PartFormat, ColumnFormat} {
		var number int
		if _, err := fmt.Sscanf(name, format, &number); err == nil {
			return name == fmt.Sprintf(format, number)
		}
	}
	return name == Names || name == ".DS_Store" || name == Manifest && HasManifest(context.Background(), dir)
}
