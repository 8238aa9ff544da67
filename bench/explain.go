package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// A question is a command that is timed beside a plain solve of its graph.
type question struct {
	Name   string     `json:"name"`
	Args   []string   `json:"args"`
	Most   float64    `json:"most_solves"`
	Plain  []rondoRun `json:"plain"`
	Runs   []rondoRun `json:"runs"`
	source string
}

type explainResults struct {
	Questions []*question `json:"questions"`
}

// explainSuite uses the default tolerance. The nodes and the edits are drawn at random.
func explainSuite(ctx context.Context, w *workspace) (results, error) {
	const crawlNodes, copies = 325_557, 16
	web, err := w.ensureGraph(ctx, webInput)
	if err != nil {
		return nil, err
	}
	lift, err := liftArguments(1)
	if err != nil {
		return nil, err
	}
	random, edits, text := rand.New(rand.NewPCG(1, 1)), filepath.Join(w.scratch, "edits.txt"), []byte(nil)
	for range 10 {
		text = fmt.Appendf(text, "+ %d %d\n", random.IntN(copies*crawlNodes), random.IntN(copies*crawlNodes))
	}
	if err := os.WriteFile(edits, text, 0o600); err != nil {
		return nil, err
	}
	r := &explainResults{[]*question{
		{Name: "`explain` on web16", Args: []string{"explain", fmt.Sprint("--node=", random.IntN(copies*crawlNodes))}, Most: 1.2, source: web},
		{Name: "`whatif` on web16", Args: []string{"whatif", "--edits", edits, topRanks}, Most: 1.7, source: web},
	}}
	for range 5 {
		node := fmt.Sprint("--node=", random.IntN(crawlNodes))
		r.Questions = append(r.Questions, &question{Name: "`suggest " + node + "` on cnr-2000", Args: []string{"suggest", node}, Most: 20, source: lift[2]})
	}
	var turns []turn
	for _, q := range r.Questions {
		turns = append(turns, turn{q.Name, func() error {
			if err := w.timeSolve(ctx, &q.Plain, "pagerank", q.source, "--top=1"); err != nil {
				return err
			}
			return w.timeSolve(ctx, &q.Runs, append(q.Args, q.source)...)
		}})
	}
	return r, alternate(w.runs, turns)
}

// timeSolve relies on the exit code, which is 0 only if the command has proven its tolerance.
func (w *workspace) timeSolve(ctx context.Context, runs *[]rondoRun, args ...string) error {
	spent, stats, err := w.runWithStats(ctx, w.rondo, args...)
	if err != nil {
		return err
	}
	*runs = append(*runs, rondoRun{cost: spent})
	return json.Unmarshal(stats, &(*runs)[len(*runs)-1])
}

func (r *explainResults) tables() []*table {
	times, goals := newTable("After loading, s", "The command", "A solve"), newTargets()
	for _, q := range r.Questions {
		own, plain := spreadOf(q.Runs, rondoRun.solve), spreadOf(q.Plain, rondoRun.solve)
		times.row(q.Name, own, plain)
		goals.atMost(q.Name, "Its time, in solves", own.median/plain.median, q.Most)
	}
	return []*table{times, goals.table}
}
