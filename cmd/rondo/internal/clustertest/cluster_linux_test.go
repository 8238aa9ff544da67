package clustertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/internal/testserver"
)

// A cluster is a Temporal server, a store, and the workers that a test adds.
type cluster struct {
	launch
	t              *testing.T
	server         *testserver.TemporalServer
	address, store string
	// shared is the folder of the workers' trace, and of the holds on them.
	shared  string
	workers map[string]*process
}

func newCluster(t *testing.T, workers ...string) *cluster {
	server := testserver.Temporal(t)
	c := clusterAt(t, server.Address)
	c.server = server
	for _, name := range workers {
		c.add(name)
	}
	return c
}

func clusterAt(t *testing.T, address string) *cluster {
	c := &cluster{t: t, address: address, store: t.TempDir(), shared: t.TempDir(), workers: map[string]*process{}}
	must(t, os.Mkdir(filepath.Join(c.shared, "holds"), 0o700))
	return c
}

func (c *cluster) add(name string, flags ...string) { c.addBy(c.launch, name, flags...) }

func (c *cluster) addBy(l launch, name string, flags ...string) {
	c.t.Helper()
	l.env = append(slices.Clip(l.env), traceFolder+"="+c.shared, traceName+"="+name)
	c.workers[name] = l.start(c.t, append([]string{"worker", "--cluster", c.address, "--store", c.store, "--name", name, "--threads", "1"}, flags...)...)
	c.workers[name].says("msg=ready")
}

// brief lets a test notice a dead worker soon.
const brief = "--worker-timeout=3s"

func (c *cluster) submit(args ...string) *process {
	return c.start(c.t, slices.Concat(args, []string{"--cluster", c.address, "--store", c.store})...)
}

func (c *cluster) jobs(args ...string) *process {
	return c.start(c.t, slices.Concat([]string{"jobs"}, args, []string{"--cluster", c.address})...)
}

// run starts a command here, for the bytes to expect, and with further flags on the cluster.
func (c *cluster) run(args []string, flags ...string) (job, alone *process) {
	args = append(slices.Clip(args), "--stats", statsFile)
	return c.submit(append(args, flags...)...), launch{}.start(c.t, args...)
}

// runOnAll is run for a first loop, which all workers share from round 6 on, if not before.
// A job does not wait for one that is slow to take its seat, but each checkpoint deals the partitions anew.
func (c *cluster) runOnAll(args []string, flags ...string) (job, alone *process) {
	defer c.hold("* round-1")()
	job, alone = c.run(args, append(flags, "--checkpoint-every", "5")...)
	c.awaitSeats(len(c.workers))
	return job, alone
}

// awaitSeats waits until the only job has so many workers.
func (c *cluster) awaitSeats(workers int) {
	id := c.workers["a"].says(`msg=joined job=(\S+)`)
	eventually(c.t, "the workers are seated", func() bool {
		return strings.Count(c.jobs("status", id).exits(0).read("stdout"), "\nworker\t") == workers
	})
}

// hold stops workers at the visits that match a pattern such as "* round-12".
func (c *cluster) hold(pattern string) (release func()) {
	path := filepath.Join(c.shared, "holds", pattern)
	must(c.t, os.WriteFile(path, nil, 0o600))
	return func() { must(c.t, os.Remove(path)) }
}

// visits returns those that match a pattern, in order.
func (c *cluster) visits(pattern string) []string {
	trace, _ := os.ReadFile(filepath.Join(c.shared, "trace"))
	return slices.DeleteFunc(strings.Split(string(trace), "\n"), func(visit string) bool {
		matches, _ := filepath.Match(pattern, visit)
		return !matches
	})
}

func (c *cluster) await(patterns ...string) {
	c.t.Helper()
	for _, pattern := range patterns {
		eventually(c.t, "a worker comes to "+pattern, func() bool { return len(c.visits(pattern)) > 0 })
	}
}

// holdsOnly waits, since a worker that has lost a race may be the last to tidy up.
func (c *cluster) holdsOnly(names ...string) {
	c.t.Helper()
	eventually(c.t, "the store holds only the outputs", func() bool {
		entries, err := os.ReadDir(c.store)
		return err == nil && slices.EqualFunc(entries, names, func(e os.DirEntry, name string) bool { return e.Name() == name })
	})
}

func gnutella(t *testing.T) string { return publicdata.Path(t, "snap/p2p-Gnutella31.txt.gz") }

// eachLoop runs a test on a vertex program and on a key/value loop.
func eachLoop(t *testing.T, test func(t *testing.T, args []string)) {
	t.Parallel()
	for _, args := range [][]string{{"walk", gnutella(t)}, {"spread"}} {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			test(t, args)
		})
	}
}
