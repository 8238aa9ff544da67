package clustertest

import (
	"path/filepath"
	"testing"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/netns"
)

// twoHosts starts a Temporal server on the first.
func twoHosts(t *testing.T) (_ *netns.Pair, address string) {
	pair, err := netns.NewPair(t.Context())
	must(t, err)
	t.Cleanup(pair.Close)
	near := pair.Hosts[0]
	server, err := devserver.Start(t.Context(), devserver.Options{Database: filepath.Join(t.TempDir(), "temporal.db"), IP: near.IP, Port: 7233, Prefix: near.Prefix})
	must(t, err)
	t.Cleanup(server.Kill)
	return pair, server.Address
}

func TestAJobGoesOnWhileTheNetworkIsSplit(t *testing.T) {
	t.Parallel()
	pair, address := twoHosts(t)
	near, far := pair.Hosts[0], pair.Hosts[1]
	c := clusterAt(t, address)
	c.prefix = near.Prefix
	c.add("a", "--listen", near.IP, "--insecure")
	c.addBy(launch{prefix: far.Prefix}, "b", "--listen", far.IP, "--insecure")
	release, finish := c.hold("* round-7"), c.hold("* round-14")
	job, alone := c.runOnAll([]string{"walk", gnutella(t)}, brief)
	c.await("a round-7", "b round-7")
	must(t, pair.Cut(t.Context())) // b lives on, and still reaches the store
	release()
	c.await("a round-14")
	must(t, pair.Mend(t.Context()))
	c.awaitSeats(2)
	finish()
	job.equals(alone)
	job.counted("workers_lost", "rollbacks")
	c.await("b round-20")
	c.holdsOnly()
}
