package jobtest_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/kmeans"
	"github.com/rondo/rondo/runtime"
)

// A result is all that a job leaves.
type result struct {
	rounds   int
	global   string
	counters map[string]int64
	states   []string
	records  map[int][]string // by task
}

func newResult(job *runtime.Job) *result {
	return &result{states: make([]string, len(job.Partitions)), counters: map[string]int64{}, records: map[int][]string{}}
}

func (r *result) add(ctx context.Context, outcome runtime.Outcome, leads bool) error {
	if leads {
		r.rounds, r.global = outcome.Rounds, string(outcome.Global)
		maps.Copy(r.counters, outcome.Counters)
	}
	for task := range outcome.Output.Sizes() {
		cursor, err := outcome.Output.Read(ctx, task, task+1, runtime.Range{})
		if err != nil {
			return err
		}
		for cursor.Next() {
			key, value := cursor.Record()
			r.records[task] = append(r.records[task], string(key), string(value))
		}
		if err := cursor.Close(); err != nil {
			return err
		}
	}
	return nil
}

func alone(ctx context.Context, job runtime.Job) (*result, runtime.Outcome, error) {
	r := newResult(&job)
	if collect := job.Collect; collect != nil {
		job.Collect = func(partition int, global, state []byte) error {
			r.states[partition] = string(state)
			return collect(partition, global, state)
		}
	}
	outcome, err := runtime.Local{}.Execute(ctx, &job)
	if err != nil {
		return nil, outcome, err
	}
	return r, outcome, r.add(ctx, outcome, true)
}

// inTeams hands a job from team to team, every second round. The last goes on to the end.
func inTeams(ctx context.Context, job runtime.Job, sizes []int) (_ *result, handovers int, err error) {
	job.Load = nil // one machine has loaded all
	var files [][]byte
	for ; ; handovers++ {
		t := newTeam(&job, min(sizes[handovers], max(1, len(job.Partitions))))
		defer t.close()
		if err = t.start(ctx, files); err == nil {
			files, err = t.leg(ctx, 2)
		}
		if err == nil && files != nil && handovers == len(sizes)-1 {
			files, err = t.leg(ctx, math.MaxInt)
		}
		if err != nil {
			return nil, 0, err
		} else if files == nil {
			r, err := t.result(ctx, &job)
			return r, handovers, err
		}
	}
}

func (t *team) result(ctx context.Context, job *runtime.Job) (r *result, err error) {
	r = newResult(job)
	for self, member := range t.members {
		first, states := member.States()
		for i := 0; i < len(states) && job.Collect != nil; i++ {
			r.states[first+i] = string(states[i])
		}
		outcome := member.Outcome()
		err = errors.Join(err, r.add(ctx, outcome, self == 0))
		outcome.Output.Close()
	}
	return r, err
}

func clusterPoints(ctx context.Context, _ *graph.Graph, on iterate.Executor) (any, error) {
	random, points := rand.New(rand.NewPCG(1, 2)), mat.NewDense(40_000, 3, nil)
	points.Apply(func(_, _ int, _ float64) float64 { return random.Float64() }, points)
	return kmeans.Cluster(ctx, points, 5, kmeans.MaxRounds(8), kmeans.On(on))
}

// spread is a key/value loop, whose sums of floats show any change of order.
func spread(ctx context.Context, _ *graph.Graph, on iterate.Executor) (any, error) {
	type step = iterate.Step[int64, float64, struct{}, bool]
	var links iterate.Splits[int64, int64]
	for split := range int64(5) {
		links = append(links, iterate.Split[int64, int64]{Read: func(_ context.Context, feed *iterate.Feed[int64, int64]) (err error) {
			for i := int64(0); i < 500 && err == nil; i++ {
				err = feed.Put(i, (i*i+split)%600)
			}
			return err
		}})
	}
	ended, err := iterate.Loop[int64, int64, float64, float64, struct{}, bool]{
		Map: func(_ int64, value float64, targets iter.Seq[int64], s *step) error {
			for target := range targets {
				s.Emit(target, (value+1)/7)
			}
			return nil
		},
		Reduce: func(_ int64, sum float64, shares iter.Seq[float64], _ *step) (float64, error) {
			for share := range shares {
				sum += share
			}
			return sum, nil
		},
		Drive: func(round int, _ *struct{}, _ []bool) bool { return round == 7 },
	}.Run(ctx, nil, links, on)
	if err == nil {
		ended.Close()
	}
	return nil, err
}

// comparing runs each job alone and in teams. The program gets the teams' global
// value to judge, since the padding in its bytes may differ.
func comparing(sizes []int, handovers *int) executor {
	return func(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
		want, outcome, err := alone(ctx, *job)
		if err != nil {
			return outcome, err
		}
		got, handed, err := inTeams(ctx, *job, sizes)
		if err != nil {
			return outcome, err
		}
		copy(outcome.Global, got.global)
		*handovers += handed
		if want.global = got.global; !reflect.DeepEqual(got, want) {
			return outcome, errors.New("the rounds, states, counters or records differ")
		}
		return outcome, nil
	}
}

func TestAnyTeamsGiveTheBytesOfOneMachine(t *testing.T) {
	programs := map[string]job{"kmeans": clusterPoints, "loop": spread}
	maps.Copy(programs, jobs)
	g := mixed(t, 27_000, 0.5, true)
	for name, run := range programs {
		want, shortfall := run(t.Context(), g, nil)
		if shortfall != nil && !errors.Is(shortfall, iterate.ErrNotConverged) {
			t.Fatal(name, shortfall)
		}
		for _, sizes := range [][]int{{1}, {2}, {3}, {3, 1, 2}, {2, 4, 3}} {
			var handovers int
			got, err := run(t.Context(), g, comparing(sizes, &handovers))
			if fmt.Sprint(err) != fmt.Sprint(shortfall) || !reflect.DeepEqual(got, want) {
				t.Errorf("%s in teams of %v: the results differ, with the error %v", name, sizes, err)
			} else if len(sizes) > 1 && handovers == 0 {
				t.Errorf("%s ended before any checkpoint", name)
			}
		}
	}
}
