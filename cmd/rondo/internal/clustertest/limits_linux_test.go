package clustertest

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
)

// histories returns all that Temporal has recorded of a job: each run's events, encoded.
func (c *cluster) histories(id string) (runs [][][]byte) {
	server, err := client.Dial(client.Options{HostPort: c.server.Address, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	must(c.t, err)
	defer server.Close()
	for run := ""; run != "" || runs == nil; {
		var encoded [][]byte
		for events := server.GetWorkflowHistory(c.t.Context(), id, run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
			event, err := events.Next()
			must(c.t, err)
			if started := event.GetWorkflowExecutionStartedEventAttributes(); started != nil {
				run = started.GetContinuedExecutionRunId()
			}
			bytes, err := event.Marshal()
			must(c.t, err)
			encoded = append(encoded, bytes)
		}
		runs = append(runs, encoded)
	}
	return runs
}

func TestThousandsOfRoundsStayWithinTemporalsHistory(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a", "b")
	job, alone := c.run([]string{"spread", "--rounds", "3000"}, "--checkpoint-every", "7")
	job.equals(alone)
	runs := c.histories(c.workers["a"].says(`msg=joined job=(\S+)`))
	if checkpoints := job.stats().Cluster["checkpoints"]; len(runs) < 2 || checkpoints < 3000/7 {
		t.Errorf("%v checkpoints should need a second history, but there are %d", checkpoints, len(runs))
	}
	for _, events := range runs {
		if len(events) > 10_240 { // where Temporal starts to warn
			t.Errorf("a history has %d events", len(events))
		}
	}
}

func TestLargeCentresStayOutOfTemporalsPayloads(t *testing.T) {
	t.Parallel()
	const points, dimensions = 2100, 768
	random, text := rand.New(rand.NewPCG(1, 2)), []byte(nil)
	for i := range points * dimensions {
		text = fmt.Appendf(text, "%d%c", random.IntN(100), " \n"[(i%dimensions+1)/dimensions])
	}
	path := filepath.Join(t.TempDir(), "points.txt")
	must(t, os.WriteFile(path, text, 0o600))

	c := newCluster(t, "a", "b")
	job, alone := c.run([]string{"kmeans", path, "-k", "1000", "--centres", "centres.csv"}, "--checkpoint-every", "1")
	job.exits(0).equals(alone)
	job.counted("checkpoints")
	for _, event := range c.histories(c.workers["a"].says(`msg=joined job=(\S+)`))[0] {
		if len(event) > 16<<10 {
			t.Errorf("an event has %d bytes", len(event))
		}
	}
}
