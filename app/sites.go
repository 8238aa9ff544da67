package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/runtime/sites"
)

// overSites is a call's part in a job whose input lies in several.
type overSites struct {
	file, plan string
	dryRun     bool
	// layout is nil without --sites.
	layout *layout.Layout
	named  bool // the arguments have become the sites' inputs
}

func (o *overSites) addFlags(flags *pflag.FlagSet) {
	o.plan = layout.Auto
	flags.StringVar(&o.file, "sites", "", "take the inputs and the stores of several sites from this TOML `FILE`")
	flags.Var(flagvalue.OneOf(o.plan, func(word string) { o.plan = word }, layout.Local, layout.Global, layout.Distributed, layout.Auto),
		"plan", "move the sites' input, shuffle across them, merge their results, or predict which is best")
	flags.BoolVar(&o.dryRun, "dry-run", false, "print each plan's predicted time, and run none")
}

// readSites is for a submitter, and sets its store.
func (c *Call) readSites(ctx context.Context) error {
	on, o := &c.cluster, &c.sites
	switch {
	case o.file == "" && (on.flags.Changed("plan") || o.dryRun):
		return Usagef("--plan and --dry-run need --sites FILE")
	case o.file == "":
		return nil
	case on.config.Store != "":
		return Usagef("--store does not go with --sites, whose file names each site's")
	}
	file, err := sites.Read(ctx, o.file)
	if errors.Is(err, sites.ErrFile) {
		return Usagef("%w", err)
	} else if err != nil {
		return err
	}
	o.layout = seam.Of(file).Layout
	o.layout.Plan, o.layout.DryRun = o.plan, o.dryRun
	on.config.Store, on.job.Layout = o.layout.Sites[o.layout.Output].Store, o.layout
	return nil
}

// nameSiteInputs makes them the arguments.
func (c *Call) nameSiteInputs() error {
	if c.sites.layout == nil || c.sites.named {
		return nil
	} else if len(c.Args) > 0 {
		return Usagef("with --sites, the inputs are those in %s; leave out %s", c.sites.file, input.Quote(c.Args[0]))
	}
	c.Args, c.sites.named = slices.Concat(c.sites.layout.Names()...), true
	return nil
}

// runOverSites checks the inputs first, and prints what a dry run has found.
func (c *Call) runOverSites(ctx context.Context, work func(context.Context, *Call) error) error {
	if err := c.cluster.replica.CheckInputs(ctx); err != nil {
		return err
	}
	err := c.checkStoreOverSites(ctx)
	if err == nil {
		err = work(ctx, c)
	}
	first, all, phases, links := c.cluster.replica.Across()
	c.Stat("plan", first.Plan)
	c.Stat("reason", first.Reason)
	c.Stat("predictions", cloneOrEmpty(first.Predictions))
	c.Stat("choices", all)
	c.Stat("phases", phases)
	c.Stat("links", links)
	if !errors.Is(err, layout.ErrDryRun) {
		var bytes int64
		for _, link := range links {
			bytes += link.Bytes
		}
		if err == nil {
			c.Summaryf("the plan was %s: %s; %sB crossed the links", first.Plan, first.Reason, short(bytes))
		}
		return err
	}
	if first.Predictions == nil {
		_, err = fmt.Println("there is nothing to predict: a .rondo store is fetched, as it is, by the workers that read it")
		return err
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "plan\tseconds\tbytes\thow")
	for _, plan := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(first.Predictions))), func(a, b string) int {
		return cmp.Compare(first.Predictions[a].Seconds, first.Predictions[b].Seconds)
	}) {
		p := first.Predictions[plan]
		fmt.Fprintf(w, "%s\t%.2f\t%d\t%s\n", plan, p.Seconds, p.Bytes, p.How)
	}
	fmt.Fprintf(w, "\n%s would use the plan %s, because %s\n", printable.Line(first.Step), first.Plan, first.Reason)
	return w.Flush()
}

// checkStoreOverSites stands in for the step of loading, which a store does not have.
func (c *Call) checkStoreOverSites(ctx context.Context) error {
	switch l := c.sites.layout; {
	case l.Plan != layout.Distributed && !l.DryRun, c.uses&GraphInput == 0, !storedir.HasManifest(ctx, slices.Concat(l.Names()...)[0]):
		return nil
	case l.Plan == layout.Distributed:
		return Usagef("--plan distributed does not suit a .rondo store, since %w; give local, global or auto", layout.ErrNoMerge)
	}
	return layout.ErrDryRun
}

// cloneOrEmpty keeps a null out of the JSON.
func cloneOrEmpty[V any](m map[string]V) map[string]V {
	clone := map[string]V{}
	maps.Copy(clone, m)
	return clone
}
