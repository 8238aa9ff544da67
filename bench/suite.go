package main

import (
	"context"
	"fmt"
)

// A suite makes the inputs that it lacks, measures its programs with
// [alternate], and fails if any of them gives a wrong answer.
type suite func(context.Context, *workspace) (results, error)

// results are a suite's measurements. They also go into the JSON as they are.
type results interface{ tables() []*table }

func suites() map[string]suite {
	return map[string]suite{
		"pagerank": pageRankSuite, "formats": formatSuite, "variants": variantSuite, "solvers": solverSuite,
		"startup": startUpSuite, "peers": peerSuite,
		"text": textSuite, "crawl": crawlSuite, "kmeans": kMeansSuite,
		"graph": graphSuite, "memory": memorySuite, "billion": billionSuite, "checkpoints": checkpointSuite,
		"cluster": clusterSuite, "sites": sitesSuite, "explain": explainSuite, "table": tableSuite,
	}
}

// A turn runs some programs once each, checks them and records what they took.
type turn struct {
	name string
	take func() error
}

// alternate takes all the turns in order, runs times over, so that a change in
// the machine's speed falls on all of them alike.
func alternate(runs int, turns []turn) error {
	for run := range runs {
		for _, t := range turns {
			note("run %d of %d: %s", run+1, runs, t.name)
			if err := t.take(); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return nil
}
