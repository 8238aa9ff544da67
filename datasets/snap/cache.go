package snap

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Cached returns the path of the graph's edge file, if that is in the cache.
func (g Graph) Cached() (path string, ok bool) {
	path, err := g.cachePath()
	if err != nil {
		return "", false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	return path, true
}

// Fetch returns the path of the graph's edge file, which is gzipped text. It
// uses the network only if the file is not in the cache, and then goes on from
// any earlier attempt. The file appears whole or not at all, and any number of
// goroutines and processes may ask for it at once.
//
// Progress, unless nil, is told how many bytes of the download are there so
// far. The total is 0 if it is not known.
func (g Graph) Fetch(ctx context.Context, progress func(bytes, total int64)) (path string, downloaded bool, err error) {
	return g.fetch(ctx, download{progress: progress, patience: 30 * time.Second, pause: 250 * time.Millisecond})
}

func (g Graph) fetch(ctx context.Context, d download) (path string, downloaded bool, err error) {
	if path, ok := g.Cached(); ok {
		return path, false, nil
	}
	defer func() {
		if err != nil {
			path, downloaded, err = "", false, fmt.Errorf("cannot fetch snap:%s: %w", g.Name, err)
		}
	}()
	sources, err := g.sources()
	if err != nil {
		return "", false, err
	}
	if path, err = g.cachePath(); err != nil {
		return "", false, err
	}
	unlock, err := lock(ctx, path+".lock")
	if err != nil {
		return "", false, err
	}
	defer unlock()
	if _, ok := g.Cached(); ok {
		return path, false, nil // whoever held the lock has fetched it
	}
	d.partial = partial(path + ".partial")
	return path, true, d.run(ctx, sources, func(source *url.URL) error { return g.land(ctx, source, string(d.partial), path) })
}

func (g Graph) fileName() string {
	if g.member != "" {
		return g.Name + "-" + g.member + ".gz"
	}
	return path.Base(g.URL)
}

func (g Graph) cachePath() (string, error) {
	folder := os.Getenv("RONDO_CACHE")
	if folder == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", cacheError(err)
		}
		folder = filepath.Join(user, "rondo")
	}
	return filepath.Join(folder, "snap", g.fileName()), nil
}

func cacheError(err error) error {
	return fmt.Errorf("%w; set RONDO_CACHE to a folder that can be written", err)
}

// sources returns the places to try, in order. A mirror may be a copy of the
// site, a folder of downloads, another cache, or a folder of unpacked files.
func (g Graph) sources() ([]*url.URL, error) {
	mirror := os.Getenv("RONDO_SNAP_MIRROR")
	if mirror == "" {
		source, err := url.Parse(g.URL)
		return []*url.URL{source}, err
	}
	base, err := url.Parse(mirror)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("RONDO_SNAP_MIRROR must be an http:// or https:// URL, to stand for %s", origin)
	}
	names := []string{strings.TrimPrefix(g.URL, origin+"/"), path.Base(g.URL), g.fileName(), strings.TrimSuffix(g.fileName(), ".gz")}
	var sources []*url.URL
	for _, name := range slices.Compact(names) {
		sources = append(sources, base.JoinPath(name))
	}
	return sources, nil
}

// lock waits for a lock that the system frees if its holder dies.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, cacheError(err)
	}
	locked, failed := make(chan func()), make(chan error, 1)
	go func() { // the wait itself cannot be interrupted
		unlock, err := lockedfile.MutexAt(path).Lock()
		if err != nil {
			failed <- err
			return
		}
		select {
		case locked <- unlock:
		case <-ctx.Done():
			unlock()
		}
	}()
	select {
	case unlock := <-locked:
		return unlock, nil
	case err := <-failed:
		return nil, cacheError(err)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
