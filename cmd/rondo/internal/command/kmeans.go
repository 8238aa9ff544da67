package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/report"
	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/jobs/kmeans"
	"github.com/rondo/rondo/runtime"
)

type kMeans struct {
	k, restarts, maxRounds            int
	seed                              uint64
	tolerance                         float64
	initPath, centresPath, reportPath string
}

func kMeansCommand() app.Command {
	m := &kMeans{}
	return app.Command{
		Usage:   "kmeans POINTS...",
		Summary: "Split points into k clusters",
		Help: `POINTS is delimited text, .npy, Parquet or Arrow, or - for standard input. The
result has the columns row and cluster, both counted from 0, in input order. A
terminal gets the first 20 rows; a pipe or a file gets them all.`,
		Examples: `  rondo kmeans points.csv -k 15 -o labels.tsv --centres centres.tsv --stats stats.json
  rondo kmeans iris.csv --columns 1-4 -k 3 --restarts 10 --report report.html
  rondo kmeans points.npy --init centres.tsv --tol 0 -o labels.parquet`,
		Uses:  app.PointsInput | tableOutput | app.Stats | app.Checkpoints,
		Flags: m.addFlags,
		Run:   m.run,
	}
}

func (m *kMeans) addFlags(flags *pflag.FlagSet) {
	flags.IntVarP(&m.k, "clusters", "k", 0, "make `K` clusters (required without --init)")
	flags.StringVar(&m.centresPath, "centres", "", "write the centres to this `FILE`, cluster 0 first (also --centers)")
	flags.StringVar(&m.initPath, "init", "", "start from the centres in this `FILE`, and keep their order")
	flags.Uint64Var(&m.seed, "seed", 0, "draw the start with this `N`")
	flags.IntVar(&m.restarts, "restarts", 1, "run from `N` starts in all, and keep the least inertia")
	flags.Float64Var(&m.tolerance, "tol", kmeans.DefaultTolerance, "stop once the centres' squared moves add up to `T` times the mean variance; 0 waits until no label changes")
	flags.IntVar(&m.maxRounds, "max-rounds", kmeans.DefaultMaxRounds, "stop after `N` rounds, with exit code 3")
	flagvalue.ForOutput(flags, "centres")
	addReportFlag(flags, &m.reportPath)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "centers" {
			return "centres"
		}
		return pflag.NormalizedName(name)
	})
}

func (m *kMeans) options() []kmeans.Option {
	return []kmeans.Option{kmeans.Seed(m.seed), kmeans.Restarts(m.restarts), kmeans.Tolerance(m.tolerance), kmeans.MaxRounds(m.maxRounds)}
}

// check fails before the points are read.
func (m *kMeans) check(call *app.Call) error {
	k := m.k
	switch {
	case m.initPath != "" && m.restarts > 1:
		return app.Usagef("--restarts does not go with --init, from which every run ends alike")
	case call.Given("clusters"):
	case m.initPath == "":
		return app.Usagef("give the number of clusters with -k, or centres to start from with --init")
	default:
		k = 1 // the file will say
	}
	if err := kmeans.Check(k, m.options()...); err != nil {
		return app.Usagef("%w", err)
	}
	return cmp.Or(seam.Of(call).CheckTable(m.centresPath), call.CheckOutput(m.centresPath), call.CheckOutput(m.reportPath))
}

func (m *kMeans) run(ctx context.Context, call *app.Call) error {
	if err := m.check(call); err != nil {
		return err
	}
	all, err := call.Points(ctx)
	if err != nil {
		return err
	}
	options := append(m.options(), kmeans.On(call.Executor()))
	if m.initPath != "" {
		centres, err := m.readStart(ctx, call, all)
		if err != nil {
			return err
		}
		options = append(options, kmeans.Start(centres))
	}

	start := time.Now()
	clusters, shortfall := kmeans.Cluster(ctx, all, m.k, options...)
	if short := new(runtime.MemoryError); errors.As(shortfall, &short) {
		// Many or wide centres need more than the points had left. No round has run.
		if err := all.MoveOut(ctx); err != nil {
			return err
		}
		clusters, shortfall = kmeans.Cluster(ctx, all, m.k, options...)
	}
	if shortfall != nil && !errors.Is(shortfall, kmeans.ErrNotConverged) {
		return shortfall
	}
	seconds := time.Since(start).Seconds()
	call.Stat("clusters", m.k)
	call.Stat("rounds", clusters.Rounds)
	call.Stat("inertia", clusters.Inertia)
	call.Stat("solve_seconds", seconds)
	call.Summaryf("clustered in %.2f s; rounds: %d; inertia: %.7g", seconds, clusters.Rounds, clusters.Inertia)
	warnOfEmptyClusters(call, clusters)

	if m.centresPath != "" {
		if err := m.writeCentres(ctx, call, all.Names(), clusters); err != nil {
			return err
		}
	}
	if err := writeClusterLabels(ctx, call, clusters.Labels); err != nil || m.reportPath == "" {
		return cmp.Or(err, shortfall)
	}
	page, err := report.OfClusters(report.Clustering{Inputs: call.Args, Points: all, Clusters: clusters, Shortfall: shortfall})
	if err == nil {
		err = writePage(ctx, call, m.reportPath, page)
	}
	return cmp.Or(err, shortfall)
}

// readStart also settles k.
func (m *kMeans) readStart(ctx context.Context, call *app.Call, like *points.Matrix) (*points.Matrix, error) {
	centres, err := call.PointsLike(ctx, m.initPath, like)
	if err != nil {
		return nil, err
	}
	k, _ := centres.Dims()
	if call.Given("clusters") && k != m.k {
		return nil, app.Usagef("-k is %d, but the number of centres in %s is %d; -k may be left out", m.k, input.NameOf(m.initPath), k)
	}
	m.k = k
	return centres, nil
}

func warnOfEmptyClusters(call *app.Call, clusters *kmeans.Clusters) {
	used := 0
	for _, size := range clusters.Sizes {
		used += min(size, 1)
	}
	switch k := len(clusters.Sizes); {
	case used == k:
	case clusters.Inertia > 0:
		call.Warnf("only %d of the %d clusters have points: there are too few distinct points, or the rounds ended too soon", used, k)
	case used == 1:
		call.Warnf("there is only 1 distinct point, so only 1 of the %d clusters has points", k)
	default:
		call.Warnf("there are only %d distinct points, so only %[1]d of the %d clusters have points", used, k)
	}
}

func (m *kMeans) writeCentres(ctx context.Context, call *app.Call, names []string, clusters *kmeans.Clusters) error {
	columns := make([]table.Column, clusters.Centres.RawMatrix().Cols)
	for i := range columns {
		columns[i] = table.Column{Name: fmt.Sprint("x", i), Kind: table.Float}
		if names != nil {
			columns[i].Name = names[i]
		}
	}
	return call.WriteTableTo(ctx, m.centresPath, columns, func(rows *table.Rows) error {
		for cluster := range m.k {
			for _, x := range clusters.Centres.RawRowView(cluster) {
				rows.Float(x)
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}

func writeClusterLabels(ctx context.Context, call *app.Call, labels []int) error {
	if call.OnTerminal() && len(labels) > terminalRows {
		defer call.Summaryf("these are the first %d of %d; for all, give -o FILE", terminalRows, len(labels))
		labels = labels[:terminalRows]
	}
	columns := []table.Column{{Name: "row", Kind: table.Integer}, {Name: "cluster", Kind: table.Integer}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		for row, cluster := range labels {
			rows.Integer(int64(row))
			rows.Integer(int64(cluster))
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}
