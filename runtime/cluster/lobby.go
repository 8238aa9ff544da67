package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
)

// lobby is a task queue that never has a task. Workers of all builds poll it, so
// that a submitter can learn from Temporal who is there.
const lobby = "rondo-lobby"

const buildMark = " build "

func identityOf(worker, build string) string { return worker + buildMark + build }

// whoIsThere returns the workers of a build, and a refusal for each of any other.
func (s server) whoIsThere(ctx context.Context, build string) (workers, refusals []string) {
	const longestPoll = 75 * time.Second
	queue, _ := s.DescribeTaskQueue(ctx, lobby, enums.TASK_QUEUE_TYPE_ACTIVITY) // it only adds to a message
	for _, poller := range queue.GetPollers() {
		at := strings.LastIndex(poller.GetIdentity(), buildMark)
		if at < 0 || time.Since(poller.GetLastAccessTime().AsTime()) > longestPoll {
			continue
		}
		if name, has := poller.GetIdentity()[:at], poller.GetIdentity()[at+len(buildMark):]; has == build {
			workers = append(workers, name)
		} else {
			refusals = append(refusals, fmt.Sprintf("the worker %s is refused: it runs the build %s, and the job needs %s; give both the same program file", name, has, build))
		}
	}
	slices.Sort(refusals)
	return workers, refusals
}
