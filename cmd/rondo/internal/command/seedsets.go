package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/pagerank"
)

const maxSeedSets = 1000

func (p *pageRank) checkSetFlags(call *app.Call) error {
	for _, clash := range [][2]string{
		{"seeds", "add those seeds to the file as one more set"},
		{"start", "each set starts from its own seeds"},
		{"report", "a page shows one ranking; give that set as --seeds"},
		{"top", "each set has an order of its own; sort the result by one column, or give that set as --seeds"},
	} {
		if call.Given(clash[0]) {
			return app.Usagef("--seed-sets does not go with --%s: %s", clash[0], clash[1])
		}
	}
	return p.sets.spare(call, "the seeds")
}

// setStats is one set's part of --stats.
type setStats struct {
	Name       string  `json:"name"`
	Rounds     int     `json:"rounds"`
	ErrorBound float64 `json:"error_bound"`
}

func (p *pageRank) runSets(ctx context.Context, call *app.Call, g *graph.Graph) error {
	start := time.Now()
	names, seeds, err := p.sets.readSets(ctx, g)
	if err != nil {
		return err
	}
	warnOfLookalikes(call, p.sets.name, names)
	all, shortfall := pagerank.RankSets(ctx, g, seeds, p.plainOptions(call)...)
	if isFatal(shortfall) {
		return shortfall
	}
	stats, rounds := make([]setStats, len(all)), 0
	for i, ranks := range all {
		stats[i], rounds = setStats{names[i], ranks.Rounds(), ranks.ErrorBound()}, max(rounds, ranks.Rounds())
	}
	worst := slices.MaxFunc(stats, func(a, b setStats) int { return cmp.Compare(a.ErrorBound, b.ErrorBound) })
	call.Stat("sets", stats)
	reportSolve(call, start, rounds, worst.ErrorBound)

	if err := p.writeSets(ctx, call, g, names, all); err != nil || shortfall == nil {
		return err
	}
	return fmt.Errorf("the set %s: %w", input.Quote(worst.Name), shortfall)
}

func (p *pageRank) writeSets(ctx context.Context, call *app.Call, g *graph.Graph, names []string, all []*pagerank.Ranks) error {
	nodes, scale := g.Nodes(), p.scale(g)
	if call.OnTerminal() && nodes > terminalRows {
		nodes = terminalRows
		defer call.Summaryf("these are the first %d of %d, in name order; for more, give -o FILE", nodes, g.Nodes())
	}
	var columns []table.Column
	for _, name := range names {
		columns = append(columns, table.Column{Name: name, Kind: table.Float})
	}
	return writeByNode(ctx, call, g, nodes, columns, func(rows *table.Rows, node int) {
		for _, ranks := range all {
			rows.Float(ranks.At(node) * scale)
		}
	})
}

// readSets returns the sets in the order of their first rows.
func (f *valueFile) readSets(ctx context.Context, g *graph.Graph) (names []string, seeds []map[string]float64, err error) {
	sets := map[string]seedSums{}
	err = delimited.ReadSets(ctx, f.name, f.content, delimited.Options{Encoding: f.encoding}, knownTo(g), func(set, node string, weight float64) error {
		if sets[set] == nil {
			if err := checkNewSet(set, len(names)); err != nil {
				return err
			}
			names, sets[set] = append(names, set), seedSums{}
		}
		return sets[set].add(node, weight)
	})
	for _, name := range names {
		weights, _ := sets[name].weights()
		seeds = append(seeds, weights)
	}
	return names, seeds, err
}

// warnOfLookalikes points at a set that may have been typed in two ways.
func warnOfLookalikes(call *app.Call, file string, names []string) {
	seen := map[string]string{}
	for _, name := range names {
		plain := strings.ToLower(strings.TrimRight(norm.NFKC.String(name), ". "))
		if other, found := seen[plain]; found {
			call.Warnf("%s: %s and %s are two sets; if they are one, spell them alike", file, input.Quote(other), input.Quote(name))
		}
		seen[plain] = name
	}
}

// checkNewSet refuses, before the work, what could not head a column.
func checkNewSet(name string, earlier int) error {
	var problem, fix string
	switch {
	case earlier == maxSeedSets:
		problem, fix = fmt.Sprintf("is past the limit of %d sets", maxSeedSets), "split the file; if the first column holds the nodes, put the set first"
	case name == "node":
		problem, fix = "has the name of the result's first column", "rename it"
	case !utf8.ValidString(name):
		problem, fix = "is not in UTF-8", "give --encoding, such as windows-1252"
	case strings.ContainsFunc(name, unicode.IsControl):
		problem, fix = "has a tab, a line end or another control character", "rename it"
	default:
		return nil
	}
	return &input.Error{Err: fmt.Errorf("the set %s %s", input.Quote(name), problem), Fix: fix}
}

// seedSums adds up the weights of a name that comes again.
type seedSums map[string]numeric.Sum

func (s seedSums) add(name string, weight float64) error {
	sum := s[name]
	err := addWeight(&sum, weight)
	s[name] = sum
	return err
}

func (s seedSums) weights() (weights map[string]float64, usable bool) {
	weights = make(map[string]float64, len(s))
	for name, sum := range s {
		weights[name], usable = sum.Value(), usable || sum.Value() > 0
	}
	return weights, usable
}
