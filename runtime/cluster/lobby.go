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

const buildMark, siteMark = " build ", " site "

func (w station) identity(build string) string { return w.Name + buildMark + build + siteMark + w.Site }

// whoIsThere returns the workers that suit a job, and a refusal for each other.
func (s server) whoIsThere(ctx context.Context, job Status) (workers, refusals []string) {
	const longestPoll = 75 * time.Second
	queue, _ := s.DescribeTaskQueue(ctx, lobby, enums.TASK_QUEUE_TYPE_ACTIVITY) // it only adds to a message
	for _, poller := range queue.GetPollers() {
		at := strings.LastIndex(poller.GetIdentity(), buildMark)
		if at < 0 || time.Since(poller.GetLastAccessTime().AsTime()) > longestPoll {
			continue
		}
		name := poller.GetIdentity()[:at]
		switch build, site, _ := strings.Cut(poller.GetIdentity()[at+len(buildMark):], siteMark); {
		case build != job.Build:
			refusals = append(refusals, fmt.Sprintf("the worker %s is refused: it runs the build %s, and the job needs %s; give both the same program file", name, build, job.Build))
		case site != "" && job.Sites == nil:
			refusals = append(refusals, fmt.Sprintf("the worker %s is refused: it has --site %s, and so takes only jobs with --sites", name, site))
		default:
			workers = append(workers, name)
		}
	}
	slices.Sort(refusals)
	return workers, refusals
}
