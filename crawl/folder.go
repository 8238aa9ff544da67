package crawl

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/site"
	"github.com/rondo/rondo/internal/files"
)

// addFolder takes the crawl files of a crawler's folder, and not its indexes and logs.
func (in *inputs) addFolder(ctx context.Context, dir string, o Options) error {
	if o.Format == siteFormat || o.Format == "" && o.BaseURL != "" {
		in.add(siteFormat, dir)
		return nil
	}
	found, err := filesUnder(ctx, dir, nil)
	switch hasWARC := slices.ContainsFunc(found, hasWARCName); {
	case err != nil:
		return err
	case len(found) > 0 && o.Format != "" && !hasWARC:
		in.add(o.Format, found...)
	case !hasWARC && site.Recognise(ctx, dir):
		in.add(siteFormat, dir)
	case !hasWARC && (len(found) == 0 || formatOfFile(ctx, found[0]) == ""):
		in.add("", dir)
	default:
		for _, file := range found {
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
func filesUnder(ctx context.Context, dir string, above []fs.FileInfo) (found []string, _ error) {
	entries, err := files.ReadDir(ctx, dir)
	if err != nil {
		return nil, err
	}
	self, err := files.Stat(ctx, dir)
	if err != nil || slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return files.Same(folder, self) }) {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := files.Join(dir, entry.Name())
		switch info, err := files.Stat(ctx, path); {
		case errors.Is(err, fs.ErrNotExist) && !hasWARCName(path):
		case err != nil:
			return nil, err
		case info.IsDir():
			more, err := filesUnder(ctx, path, append(above, self))
			if err != nil {
				return nil, err
			}
			found = append(found, more...)
		case info.Mode().IsRegular():
			found = append(found, path)
		}
	}
	return found, nil
}
