package clustertest

import (
	"io"
	"net/http"
	"regexp"
	"slices"
	"syscall"
	"testing"
)

func TestALoopGoesBackToItsCheckpointWhenAWorkerDies(t *testing.T) {
	eachLoop(t, func(t *testing.T, args []string) {
		c := newCluster(t, "a", "b", "c")
		release := c.hold("* round-13")
		job, alone := c.runOnAll(args, brief)
		c.await("a round-13", "b round-13", "c round-13")
		once := len(c.visits("* round-9"))
		c.workers["b"].kill()
		release()
		job.equals(alone)
		job.counted("workers_lost", "rollbacks")
		if before, after := len(c.visits("* round-9")), len(c.visits("* round-12")); before != once || after < 2*once {
			t.Errorf("a round has %d visits; the 9th had %d, and the 12th should have run twice but had %d", once, before, after)
		}
		c.holdsOnly()
	})
}

func TestAWorkerThatHangsIsLeftBehindAndMayComeBack(t *testing.T) {
	eachLoop(t, func(t *testing.T, args []string) {
		c := newCluster(t, "a", "b")
		release, finish := c.hold("* round-7"), c.hold("* round-14")
		job, alone := c.runOnAll(args, brief)
		c.await("a round-7", "b round-7")
		c.workers["b"].signal(syscall.SIGSTOP)
		release()
		c.await("a round-14")
		c.workers["b"].signal(syscall.SIGCONT)
		c.workers["b"].says(`(?s)msg=joined.*msg=joined`)
		c.awaitSeats(2)
		finish()
		job.equals(alone)
		c.await("b round-20")
	})
}

func TestAWorkerThatJoinsTakesPartitions(t *testing.T) {
	eachLoop(t, func(t *testing.T, args []string) {
		c := newCluster(t, "a")
		release := c.hold("* round-3")
		job, alone := c.run(args, "--checkpoint-every", "5")
		c.await("a round-3")
		c.add("b")
		c.awaitSeats(2)
		release()
		job.equals(alone)
		if c.await("b round-20"); job.stats().Cluster["rollbacks"] > 0 {
			t.Errorf("a join should lose no work: %v", job.stats().Cluster)
		}
	})
}

func TestLostMapOutputIsMadeAgainAndFinishedReducesStand(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	start, release := c.hold("* map-*"), c.hold("* reduce-[4-7]")
	job, alone := c.run([]string{"sums"}, brief, "--no-backups")
	c.await("a map-*", "b map-*")
	start()
	c.await("a reduce-[4-7]", "b reduce-[4-7]")
	lost := len(c.visits("b map-*"))
	c.workers["b"].kill()
	release()
	job.equals(alone)
	job.counted("workers_lost", "rerun_tasks")
	if maps, early := c.visits("* map-*"), c.visits("* reduce-[0-3]"); len(maps) != splits+lost || len(early) != 4 {
		t.Errorf("want only the %d maps of b to run again, and the first reduces once: %q %q", lost, maps, early)
	}
}

func TestAStaleAttemptCommitsNothing(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	start, stale, finish := c.hold("a map-*"), c.hold("b map-*"), c.hold("* reduce-7")
	job, alone := c.run([]string{"sums"}, brief, "--no-backups")
	c.await("a map-*", "b map-*")
	c.workers["b"].signal(syscall.SIGSTOP)
	start()
	c.await("a reduce-7")
	stale()
	c.workers["b"].signal(syscall.SIGCONT)
	c.workers["b"].says(`msg=left|its program was silent`) // whichever it sees first on waking
	finish()
	job.equals(alone) // with the counters
	job.counted("rerun_tasks")
	c.holdsOnly()
}

func TestABackupTaskBeatsASlowWorker(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	start := c.hold("a map-*")
	c.hold("b map-*")
	job, alone := c.run([]string{"sums"})
	c.await("a map-*", "b map-*")
	start()
	job.equals(alone)
	if job.counted("backup_tasks", "backup_wins"); job.stats().Cluster["workers_lost"] > 0 {
		t.Errorf("a slow worker is not lost: %v", job.stats().Cluster)
	}
	c.holdsOnly()
}

func TestAWorkerDrainsWithoutLosingARound(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	b, release := c.workers["b"], c.hold("* round-7")
	health := b.says(`health=(\S+)`)
	eventually(t, "a new worker is ready", func() bool { // it gives the server only a second to answer
		code, _ := get(t, health+"/readyz")
		return code == http.StatusOK
	})
	job, alone := c.runOnAll([]string{"walk", gnutella(t)})
	c.await("a round-7", "b round-7")
	eventually(t, "the metrics show its work", func() bool {
		_, metrics := get(t, health+"/metrics")
		return regexp.MustCompile(`(?ms)busy 1$.*received_bytes_total [1-9]`).MatchString(metrics)
	})
	b.signal(syscall.SIGTERM)
	b.says("draining")
	ready, _ := get(t, health+"/readyz")
	if alive, _ := get(t, health+"/healthz"); ready == http.StatusOK || alive != http.StatusOK {
		t.Errorf("a worker that drains is alive (%d), but not ready (%d)", alive, ready)
	}
	release()
	b.exits(0)
	job.equals(alone)
	if s := job.stats().Cluster; !slices.Equal([]float64{s["workers_lost"], s["rollbacks"], s["rounds"]}, []float64{0, 0, 20}) {
		t.Errorf("got %v", s)
	}
}

func get(t *testing.T, url string) (int, string) {
	response, err := http.Get(url)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(body)
}
