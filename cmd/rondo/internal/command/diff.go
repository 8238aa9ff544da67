package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/pagerank"
)

type diff struct {
	top      rowLimit
	encoding string
}

func diffCommand() app.Command {
	d := new(diff)
	return app.Command{
		Usage:   "diff OLD NEW",
		Summary: "Compare two results of pagerank",
		Help: `OLD and NEW may be in any output format. The result has the columns node,
old_rank, new_rank, old_position and new_position, largest change first. They are
empty where a node is new or gone. The summary, on standard error, has the L1
distance, Kendall's tau and the overlap at the top.`,
		Examples: `  rondo diff may.tsv june.tsv --top 20
  rondo diff may.parquet june.parquet -o moves.csv --stats summary.json`,
		Uses: tableOutput | app.Stats,
		Flags: func(flags *pflag.FlagSet) {
			d.top.addFlag(flags, "write only the `N` largest changes")
			flags.StringVar(&d.encoding, "encoding", "", "read text in this `ENCODING`, such as windows-1252")
		},
		Run: d.run,
	}
}

func (d *diff) run(ctx context.Context, call *app.Call) error {
	if len(call.Args) != 2 {
		return app.Usagef("give two results of rondo pagerank: the old one, and the new")
	} else if err := d.top.check(); err != nil {
		return err
	}
	var both [2]resultFile
	for i, path := range call.Args {
		both[i].path = path
		if err := both[i].read(ctx, call, d.encoding); err != nil {
			return err
		}
	}
	if a, b := both[0].sum, both[1].sum; max(a, b) > 1.5 && max(a, b) > 1.5*min(a, b) {
		call.Warnf("the ranks add up to %.6g and to %.6g, so they may not have the same --scale", a, b)
	}
	c, err := pagerank.Compare(both[0].all, both[1].all)
	if err != nil {
		return err
	}
	if err := d.write(ctx, call, c.Moves); err != nil {
		return err
	}
	warnOfRespelling(call, c.Moves)
	summariseComparison(call, c, min(len(both[0].names), len(both[1].names)))
	return nil
}

type resultFile struct {
	valueFile
	names []string
	ranks []float64
	sum   float64
}

func (f *resultFile) read(ctx context.Context, call *app.Call, encoding string) error {
	if err := cmp.Or(f.spare(call, "ranks to compare"), f.open(ctx, call)); err != nil {
		return err
	}
	defer f.close()
	seen := map[string]bool{}
	err := datasets.ReadValues(ctx, f.name, f.content, encoding, func(string) bool { return false }, func(name string, rank float64, given bool) error {
		if !given {
			return fmt.Errorf("%s has no rank; give a result of rondo pagerank, with the columns node and rank", input.Quote(name))
		} else if seen[name] {
			return fmt.Errorf("%s has a rank further up too; remove one", input.Quote(name))
		}
		seen[name], f.names, f.ranks, f.sum = true, append(f.names, name), append(f.ranks, rank), f.sum+rank
		return nil
	})
	if err == nil && (f.names == nil || math.IsInf(2*f.sum, 0)) {
		return &input.Error{File: f.name, Err: errors.New("there are no ranks here, or none that can be added up"), Fix: "give a result of rondo pagerank"}
	}
	return err
}

func (f *resultFile) all(yield func(string, float64) bool) {
	for i := 0; i < len(f.names) && yield(f.names[i], f.ranks[i]); {
		i++
	}
}

func (d *diff) write(ctx context.Context, call *app.Call, moves []pagerank.Move) error {
	top, explain := d.top.of(call, len(moves))
	defer explain()
	columns := []table.Column{
		{Name: "node"}, {Name: "old_rank", Kind: table.Float, Optional: true}, {Name: "new_rank", Kind: table.Float, Optional: true},
		{Name: "old_position", Kind: table.Integer, Optional: true}, {Name: "new_position", Kind: table.Integer, Optional: true},
	}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		for _, m := range moves[:top] {
			rows.String(m.Name)
			positions := [...]int{m.OldPosition, m.NewPosition}
			for i, rank := range [...]float64{m.OldRank, m.NewRank} {
				if positions[i] == 0 {
					rows.Null()
				} else {
					rows.Float(rank)
				}
			}
			for _, position := range positions {
				if position == 0 {
					rows.Null()
				} else {
					rows.Integer(int64(position))
				}
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}

func summariseComparison(call *app.Call, c *pagerank.Comparison, fewest int) {
	counts := map[string]int{}
	for _, m := range c.Moves {
		switch {
		case m.OldPosition == 0:
			counts["new"]++
		case m.NewPosition == 0:
			counts["gone"]++
		default:
			counts[[...]string{"fallers", "unchanged", "risers"}[1+cmp.Compare(m.NewRank, m.OldRank)]]++
		}
	}
	var kinds, overlaps []string
	for _, kind := range []string{"risers", "fallers", "unchanged", "new", "gone"} {
		call.Stat(kind, counts[kind])
		kinds = append(kinds, fmt.Sprint(kind, ": ", counts[kind]))
	}
	shared := map[int]int{}
	for _, n := range slices.Compact([]int{min(10, fewest), min(100, fewest), min(1000, fewest)}) {
		shared[n] = c.Overlap(n)
		overlaps = append(overlaps, fmt.Sprintf("%d of the top %d", shared[n], n))
	}
	tau, shown := any(c.Tau), fmt.Sprintf("%.6g", c.Tau)
	if math.IsNaN(c.Tau) {
		tau, shown = nil, "not defined"
	}
	call.Stat("l1_distance", c.Distance)
	call.Stat("kendall_tau", tau)
	call.Stat("overlap", shared)
	call.Notef("%s\nL1 distance: %.6g; Kendall's tau: %s; overlap: %s", strings.Join(kinds, "; "), c.Distance, shown, strings.Join(overlaps, ", "))
}
