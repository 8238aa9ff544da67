package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster"
)

// A role is the part that a process has in a command.
type role int

const (
	alone role = iota
	// A submitter runs the command only until it would read or write, and then hands it to a cluster.
	submitter
	// A replica runs all of it, in a worker.
	replica
)

// A host is the worker that a replica runs in.
type host = hosted.Replica[runtime.Local, runtime.Job, runtime.Outcome]

// onCluster is a call's part in one.
type onCluster struct {
	role role
	// flags is nil for a command that cannot run there.
	flags  *pflag.FlagSet
	config cluster.Config
	job    hosted.Job
	detach bool

	// scouted says that a submitter has come to its first input or output.
	scouted bool
	replica host
}

func (f Feature) suitsCluster() bool {
	return f&(KeyValue|GraphInput|CrawlInput|PointsInput|Checkpoints) != 0 && f&OneMachine == 0
}

func (c *Call) addClusterFlags() {
	if !c.uses.suitsCluster() {
		return
	}
	flags, on := pflag.NewFlagSet("", pflag.ContinueOnError), &c.cluster
	flags.SortFlags = false
	flags.StringVar(&on.config.Address, "cluster", "", "run on the workers of the Temporal server at this `HOST:PORT`")
	addStoreFlags(flags, &on.config)
	flags.BoolVar(&on.detach, "detach", false, "print the cluster job's id, and return at once")
	flags.IntVar(&on.job.MaxWorkers, "max-workers", 0, "take at most `N` of the cluster's workers (default all)")
	flags.BoolVar(&on.job.NoBackups, "no-backups", false, "start no backup tasks for a slow worker")
	flags.DurationVar(&on.job.Timeout, "worker-timeout", hosted.DefaultTimeout, "give up a worker that is silent for this `TIME`")
	if c.uses.hasMemory() {
		c.sites.addFlags(flags)
	}
	on.flags = flags
	c.flags.AddFlagSet(flags) // a command's own flag of the same name stays
}

func addStoreFlags(flags *pflag.FlagSet, config *cluster.Config) {
	flags.StringVar(&config.Store, "store", "", "the cluster's shared files are at this `URL`: file:///FOLDER or s3://BUCKET/PREFIX")
	flags.StringVar(&config.Namespace, "namespace", "", "use this `NAME` of a Temporal namespace (default TEMPORAL_NAMESPACE, or default)")
}

const leastWorkerTimeout = 2 * time.Second

// takeRole refuses the flags that do not suit it.
func (c *Call) takeRole(ctx context.Context, in host) (err error) {
	on := &c.cluster
	switch {
	case on.config.Address == "" && in != nil:
		return errors.New("this command does not run on a cluster")
	case on.flags == nil:
		return nil
	case on.config.Address == "":
		on.flags.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed && err == nil {
				err = Usagef("--%s needs --cluster HOST:PORT", flag.Name)
			}
		})
		return err
	case on.config.Store == "" && c.sites.file == "":
		return Usagef("--cluster needs --store: the folder or the bucket that the workers were started with")
	case on.job.MaxWorkers < 0:
		return Usagef("--max-workers must not be negative")
	case on.job.Timeout < leastWorkerTimeout:
		return Usagef("--worker-timeout must be at least %v", leastWorkerTimeout)
	case c.checkpoints.dir != "":
		return Usagef("a cluster keeps its checkpoints in the store; leave out --checkpoint")
	case c.temp != "":
		return Usagef("on a cluster, --temp is a flag of each worker")
	case in == nil:
		on.role = submitter
		return c.readSites(ctx)
	}
	on.role, on.replica, c.display.remote = replica, in, in.Show
	terms := in.Terms()
	c.sites.layout, c.threads, c.temp = terms.Layout, terms.Threads, in.Temp()
	if terms.Memory != c.memory && c.uses.hasMemory() {
		return c.flags.Set("memory", fmt.Sprintf("%dMiB", terms.Memory/mib))
	}
	return nil
}

// refuseURL is for a name that only a cluster can open.
func (c *Call) refuseURL(name string) error {
	if c.cluster.role == alone && files.IsStoreURL(name) {
		return Usagef("%s is a URL in a cluster's store; give --cluster and --store, or else a path", name)
	}
	return nil
}
