package clustertest

import (
	"testing"
)

func TestAJobOverSitesOutlivesAWorker(t *testing.T) {
	t.Parallel()
	for _, plan := range plans[:3] {
		t.Run(plan, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "eu")
			w.staff("eu-1")
			w.staff("us-1")
			in := w.put("amounts.csv", amounts(1, 1<<16), amounts(2, 1<<16))
			release := w.hold("* total-0")
			job := w.across(t, in, "totals", "--plan", plan, brief)
			w.await("* total-0")
			w.workers["eu-1"].kill()
			w.workers["us-1"].kill()
			release()
			w.staff("eu-2")
			w.staff("us-2")
			if got, want := job.exits(0).read("stdout"), w.alone(t, in, "totals").exits(0).read("stdout"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			job.counted("workers_lost")
			w.isTidy()
		})
	}
}

func TestASiteWithNoWorkerEndsTheJob(t *testing.T) {
	t.Parallel()
	staffed, deserted := newWorld(t, "eu"), newWorld(t, "eu")
	staffed.staff("us-1")
	var jobs []*process
	for _, w := range []*world{staffed, deserted} {
		jobs = append(jobs, w.across(t, w.put("text", []byte("a"), []byte("b")), "wordcount"))
	}
	for _, job := range jobs {
		if job.exits(1).says("the site eu has had no free worker for 30s"); job.read("stdout") != "" {
			t.Errorf("it has printed %q", job.read("stdout"))
		}
	}
	staffed.isTidy()
}

func TestALinkThatStaysDownEndsTheJob(t *testing.T) {
	t.Parallel()
	pair, address := twoHosts(t)
	near, far := pair.Hosts[0], pair.Hosts[1]
	w := worldAt(t, address, "eu")
	w.prefix, w.sites["us"].prefix, w.sites["eu"].prefix = near.Prefix, near.Prefix, far.Prefix
	w.staff("us-1", "--listen", near.IP, "--insecure")
	// This one still reaches the server, but no peer finds it.
	w.staff("eu-1", "--listen", far.IP, "--advertise", "192.0.2.9", "--insecure")
	job := w.across(t, w.put("text", []byte("a"), []byte("b")), "wordcount", brief)
	if job.exits(1).says("the site eu cannot be reached over the link from us"); job.read("stdout") != "" {
		t.Errorf("it has printed %q", job.read("stdout"))
	}
	w.isTidy()
}
