package clustertest

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/testserver"
)

func TestAJobOutlivesItsSubmitterItsWorkersAndTheServer(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	first, second := c.hold("* round-7"), c.hold("* round-13")
	job, alone := c.run([]string{"walk", gnutella(t), "-o", "values.tsv"}, brief, "--checkpoint-every", "5")
	c.await("* round-7")
	id := c.workers["a"].says(`msg=joined job=(\S+)`)
	job.kill()
	c.workers["a"].kill() // one of the two hosts the workflow, and one the driver
	c.workers["b"].kill()
	first()
	c.add("c")
	c.add("d")
	c.await("[cd] round-13")

	waiter := c.jobs("wait", id)
	c.workers["d"].says("msg=joined")
	c.server.Kill()
	second()
	c.await("* round-15")
	c.server.Restart()
	if waiter.code() != 0 { // it came too late for the first server
		c.jobs("wait", id).exits(0)
	}
	if got, want := job.read("values.tsv"), alone.exits(0).read("values.tsv"); got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
	if again := c.visits("[cd] round-3"); len(again) > 0 {
		t.Errorf("the rounds before the checkpoint ran again: %q", again)
	}
	c.holdsOnly()
}

func TestASubmitterWaitsForTheServerToComeBack(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	release := c.hold("* reduce-3")
	job, alone := c.run([]string{"sums"}, brief)
	c.await("* reduce-3")
	c.server.Kill()
	release()
	job.says("waiting for Temporal at " + c.address)
	c.server.Restart()
	if got, want := job.exits(0).read("stdout"), alone.exits(0).read("stdout"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStoreThatFailsIsRetriedAndThenNamed(t *testing.T) {
	t.Parallel()
	c, bucket := newCluster(t), testserver.S3(t)
	link := testserver.NewProxy(t, bucket.Address)
	c.store = bucket.URLThrough(link.Address, "jobs")
	c.add("a")

	release := c.hold("* reduce-3")
	job, alone := c.run([]string{"sums"})
	c.await("* reduce-3")
	link.Cut()
	release()
	time.Sleep(time.Second)
	link.Restore()
	job.equals(alone)

	release = c.hold("* round-3")
	job = c.submit("spread", "--worker-timeout=2s")
	c.await("* round-3")
	link.Cut()
	release()
	job.exits(1).says(`(?s)given up.*the store s3://rondo/jobs\?endpoint=http://` + link.Address)
}

func TestAPeerThatFailsIsRetriedAndThenNamed(t *testing.T) {
	t.Parallel()
	c, address := newCluster(t, "a"), fmt.Sprint("127.0.0.1:", testserver.FreePort(t))
	link := testserver.NewProxy(t, address)
	c.add("b", "--listen", address, "--advertise", link.Address)

	release := c.hold("* round-7")
	job, alone := c.runOnAll([]string{"spread"}, brief)
	c.await("a round-7", "b round-7")
	link.Cut()
	release()
	c.workers["b"].says("msg=left")
	link.Restore()
	job.equals(alone)
	job.counted("rollbacks")

	link.Cut()
	c.submit("spread", "--rounds", "1000000", brief).exits(1).says(`(?s)given up.*cannot read from the worker b.*` + link.Address)
	c.holdsOnly()
}

func TestUserCodeFailsAsItDoesOnOneMachine(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	for flags, code := range map[string]int{"--fault error": 1, "--fault error --skip-bad 1": 1, "--fault error --skip-bad 2": 0, "--fault panic --skip-bad 2": 0} {
		// Only on one thread does a machine meet bad records in order, as a cluster reports them.
		job, alone := c.run(append([]string{"sums", "--threads", "1"}, strings.Fields(flags)...))
		job.exits(code).equals(alone)
		job.says("part2: record 51")
	}
	c.submit("sums", "--fault", "panic").exits(1).says(`(?s)part2: record 51.*unlucky.*program_linux_test.go`)
	c.submit("sums", "--fault", "exit", brief).exits(1).says(`(?s)given up.*exit status 7`)
	job, alone := c.run([]string{"sums"})
	job.equals(alone)
	c.holdsOnly()
}

func TestJobsCanBeDetachedFollowedAndCancelled(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	waiting := c.submit("sums")
	waiting.says(`waiting for a worker .*--cluster ` + c.address)
	waiting.signal(syscall.SIGINT)
	waiting.exits(130).says("cancelled")
	c.holdsOnly()

	left := c.submit("sums", "--fault", "error")
	left.says("waiting for a worker")
	left.signal(syscall.SIGHUP)
	failed := left.exits(130).says(`the job goes on.*jobs wait (\S+)`)
	c.add("a")
	c.jobs("wait", failed).exits(1).says("250 is unlucky")

	detach := func(args ...string) string {
		return strings.TrimSpace(c.submit(append(args, "--detach")...).exits(0).read("stdout"))
	}
	c.hold("* round-3")
	cancelled := detach("walk", gnutella(t))
	eventually(t, "the status shows the round", func() bool {
		return regexp.MustCompile(`(?s)state\trunning.*round \d.*worker\ta`).MatchString(c.jobs("status", cancelled).exits(0).read("stdout"))
	})
	c.jobs("cancel", cancelled).exits(0)
	c.jobs("wait", cancelled).exits(130)

	done := detach("sums")
	c.jobs("wait", done).equals(launch{}.start(t, "sums"))
	c.jobs("wait", done).exits(1).says("fetched already")
	stored := detach("sums", "-o", "file://"+c.store+"/sums.tsv")
	c.holdsOnly("sums.tsv")
	c.jobs("status", "no-such-job").exits(1).says("there is no job")
	eventually(t, "the list has all", func() bool {
		want := fmt.Sprintf(`(?s)^id\tstate.*\n%s\tdone\trondo sums.*\n%s\tdone.*\n%s\tcancelled.*\n%s\tfailed.*cancelled`, stored, done, cancelled, failed)
		return regexp.MustCompile(want).MatchString(c.jobs("list").exits(0).read("stdout"))
	})
}
