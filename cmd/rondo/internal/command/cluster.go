package command

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/localcluster"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/printable"
)

const maxLocalWorkers = 256

func clusterCommand() app.Command {
	var o localcluster.Options
	return app.Command{
		Usage:    "cluster",
		Summary:  "Try out a cluster on this machine",
		Examples: "  rondo cluster up",
		Commands: []app.Command{{
			Usage:   "up",
			Summary: "Run a Temporal server and workers on loopback, until Ctrl-C",
			Help: `It prints the flags that send a job to them, and needs Temporal's command,
temporal, on the PATH. --threads is for each worker; by default they share the cores.
The server's database is in the cache folder, which RONDO_CACHE sets, so
jobs that are unfinished go on at the next start with the same port.`,
			Examples: "  rondo cluster up --workers 3",
			Flags: func(flags *pflag.FlagSet) {
				flags.IntVar(&o.Workers, "workers", 2, "start `N` workers")
				flags.IntVar(&o.Port, "port", 7233, "the server listens on this `PORT` of 127.0.0.1")
				flags.StringVar(&o.Store, "store", "", "keep jobs' data at this `URL` or folder (default cluster/store in the cache folder)")
			},
			Run: func(ctx context.Context, call *app.Call) error { return clusterUp(ctx, call, o) },
		}},
	}
}

func clusterUp(ctx context.Context, call *app.Call, o localcluster.Options) error {
	switch {
	case len(call.Args) > 0:
		return app.Usagef("up takes only flags, such as --workers 3, but %s is given", input.Quote(call.Args[0]))
	case o.Workers < 1 || o.Workers > maxLocalWorkers:
		return app.Usagef("--workers must be from 1 to %d", maxLocalWorkers)
	case o.Port < 1 || o.Port > 65535:
		return app.Usagef("--port must be from 1 to 65535")
	}
	folder, err := makeClusterFolder()
	if err != nil {
		return fmt.Errorf("%w; set RONDO_CACHE to a folder that can be written", err)
	}
	if o.Store, err = asStoreURL(cmp.Or(o.Store, filepath.Join(folder, "store"))); err != nil {
		return err
	}
	threads, _ := strconv.Atoi(call.Flag("threads")) // it is an integer flag
	o.Threads = cmp.Or(threads, max(1, runtime.GOMAXPROCS(0)/o.Workers))
	o.Database = filepath.Join(folder, fmt.Sprintf("temporal-%d.db", o.Port))
	o.Log, o.Warnf = os.Stderr, call.Warnf
	return localcluster.Run(ctx, o, func(address string) {
		call.Summaryf("The cluster is up, until Ctrl-C. To run a job on it, add these flags:")
		fmt.Printf("--cluster %s --store %s\n", address, shellWord(printable.Line(o.Store)))
	})
}

func makeClusterFolder() (string, error) {
	cache := os.Getenv("RONDO_CACHE")
	if cache == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		cache = filepath.Join(user, "rondo")
	}
	folder := filepath.Join(cache, "cluster")
	return folder, os.MkdirAll(folder, 0o700)
}

// asStoreURL names a folder in a way that holds in any working directory.
func asStoreURL(store string) (string, error) {
	if files.IsURL(store) {
		return store, nil
	}
	folder, err := filepath.Abs(store)
	return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(folder))}).String(), err
}

func shellWord(text string) string {
	if regexp.MustCompile(`^[\w%+,./:=@-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
