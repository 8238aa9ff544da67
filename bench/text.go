package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rondo/rondo/internal/process"
)

// The budgets, in MiB.
const (
	tightBudget  = 100 // a tenth of the text
	middleBudget = 512
	ampleBudget  = 4096 // holds it all
)

// A textJob is one of Rondo's commands on one text, within one budget.
type textJob struct {
	Command   string   `json:"command"`
	Text      textFile `json:"text"`
	BudgetMiB int      `json:"budget_mib"`
	PeerName  string   `json:"peer_name"`

	// The targets, where there are any.
	LeastSpeedUp float64  `json:"least_speed_up,omitempty"`
	onTenth      *textJob // the job whose time this one's must scale from

	duel
}

func (j *textJob) String() string {
	return fmt.Sprintf("%s of %s in %d MiB", j.Command, j.Text.Name, j.BudgetMiB)
}

// textSuite times sort and wordcount beside peers, and PageRank as a key/value
// job beside rondo pagerank.
func textSuite(ctx context.Context, w *workspace) (results, error) {
	textbook, err := w.prepareTextbook(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := w.prepareTextJobs(ctx)
	if err != nil {
		return nil, err
	}
	turns := []turn{{"PageRank of " + crawlInput, func() error { return textbook.measureOnce(ctx, w) }}}
	for _, job := range jobs {
		turns = append(turns, turn{job.String(), func() error { return job.measureOnce(ctx, w.scratch, job.Text.path) }})
	}
	return textResults{jobs, textbook}, alternate(w.runs, turns)
}

func (w *workspace) prepareTextJobs(ctx context.Context) ([]*textJob, error) {
	gnuSort, sortName, err := findGNUSort(ctx)
	if err != nil {
		return nil, err
	}
	mapLoop, err := w.program(ctx, "", "bench/maploop")
	if err != nil {
		return nil, err
	}
	whole, tenth, err := w.prepareTexts(ctx)
	if err != nil {
		return nil, err
	}

	threads := strconv.Itoa(w.threads)
	job := func(command string, text textFile, budget int, leastSpeedUp float64) *textJob {
		j := &textJob{Command: command, Text: text, BudgetMiB: budget, LeastSpeedUp: leastSpeedUp}
		j.RondoCommand = []string{w.rondo, command, text.path, "--threads", threads, "--memory", fmt.Sprint(budget, "MiB"), "--temp", w.scratch}
		if command == "sort" {
			j.PeerName, j.PeerCommand = sortName, []string{gnuSort, "--parallel=" + threads, "-S", fmt.Sprint(budget, "M"), "-T", w.scratch, text.path}
		} else {
			j.PeerName, j.PeerCommand = "Map loop", []string{mapLoop, text.path}
		}
		return j
	}
	tightSort, tightCount := job("sort", whole, tightBudget, leastSortSpeedUp), job("wordcount", whole, tightBudget, 0)
	tightSort.onTenth, tightCount.onTenth = job("sort", tenth, tightBudget, 0), job("wordcount", tenth, tightBudget, 0)
	return []*textJob{
		tightSort.onTenth, tightSort,
		job("sort", whole, middleBudget, leastSortSpeedUp),
		job("sort", whole, ampleBudget, leastSortSpeedUp),
		tightCount.onTenth, tightCount,
		// The loop has no budget, so this is the match of like with like.
		job("wordcount", whole, ampleBudget, leastCountSpeedUp),
	}, nil
}

// findGNUSort will not take another sort for it.
func findGNUSort(ctx context.Context) (program, name string, err error) {
	for _, program := range []string{"sort", "gsort"} {
		result, err := process.Run(ctx, nil, program, "--version")
		firstLine, _, _ := strings.Cut(result.Stdout, "\n")
		if _, version, isGNU := strings.Cut(firstLine, "(GNU coreutils) "); err == nil && isGNU {
			return program, "GNU sort " + version, nil
		}
	}
	return "", "", errors.New("the text suite needs GNU sort on the PATH, as sort or gsort")
}
