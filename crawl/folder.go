package crawl

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/site"
)

// addFolder takes the crawl files of a crawler's folder, and not its indexes and logs.
func (in *inputs) addFolder(ctx context.Context, dir string, o Options) error {
	if o.Format == siteFormat || o.Format == "" && o.BaseURL != "" {
		in.add(siteFormat, dir)
		return nil
	}
	files, err := filesUnder(dir, nil)
	switch hasWARC := slices.ContainsFunc(files, hasWARCName); {
	case err != nil:
		return err
	case len(files) > 0 && o.Format != "" && !hasWARC:
		in.add(o.Format, files...)
	case !hasWARC && site.Recognise(dir):
		in.add(siteFormat, dir)
	case !hasWARC && (len(files) == 0 || formatOfFile(ctx, files[0]) == ""):
		in.add("", dir)
	default:
		for _, file := range files {
			if format := formatOfFile(ctx, file); format == warcFormat || format == exportFormat {
				in.add(format, file)
			} else if !hasWARC || slices.Contains([]string{".arc", ".wacz"}, plainExtension(file)) {
				in.add("", file)
			}
		}
	}
	return nil
}

// filesUnder follows links, but not back into the folders above.
func filesUnder(dir string, above []fs.FileInfo) (files []string, _ error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	self, err := os.Stat(dir)
	if err != nil || slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, self) }) {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist) && !hasWARCName(path):
		case err != nil:
			return nil, err
		case info.IsDir():
			more, err := filesUnder(path, append(above, self))
			if err != nil {
				return nil, err
			}
			files = append(files, more...)
		case info.Mode().IsRegular():
			files = append(files, path)
		}
	}
	return files, nil
}
