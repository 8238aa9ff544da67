//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/netns"
)

// A siteCase is one command over the sites us, where the result ends up, and eu.
type siteCase struct {
	Name string   `json:"name"`
	Args []string `json:"args"`
	// Rate is the link's bytes a second, each way.
	Rate int `json:"rate"`
	// Plans ends with auto.
	Plans []*setting `json:"plans"`

	eu, us   siteInput
	spare    bool // there is a third worker, in us
	unmerged bool // the plan distributed does not apply
	inputs   []string
}

type sitesResults struct {
	Cases []*siteCase `json:"cases"`
}

// sitesSuite repeats the experiment of Cardosa and others (2011) in two network namespaces.
func sitesSuite(ctx context.Context, w *workspace) (results, error) {
	cases, err := w.prepareSiteCases(ctx)
	if err != nil {
		return nil, err
	}
	pair, err := netns.NewPair(ctx)
	if err != nil {
		return nil, err
	}
	defer pair.Close()
	r, err := startRig(ctx, w, devserver.Options{IP: pair.Hosts[0].IP, Port: 7233, Prefix: pair.Hosts[0].Prefix})
	if err != nil {
		return nil, err
	}
	defer r.close()
	r.store, r.submitter.prefix = "", pair.Hosts[0].Prefix

	var turns []turn
	for _, c := range cases {
		c.Plans = r.plansOn(pair, c)
		turns = append(turns, turn{c.Name, func() error { return c.measureOnce(ctx, r, pair) }})
	}
	if err := alternate(w.runs, turns); err != nil {
		return nil, err
	}
	found := &sitesResults{cases}
	if w.plot != "" {
		err = found.drawPhases(w.plot)
	}
	return found, err
}

// plansOn gives each plan as many workers that compute. Auto has some in each site, so that all plans are open to it.
func (r *rig) plansOn(pair *netns.Pair, c *siteCase) (plans []*setting) {
	at := func(site string, h netns.Host, flags ...string) host {
		return host{h.Prefix, append(flags, "--threads=1", "--site", site, "--store", r.storeOf(site), "--listen", h.IP, "--insecure")}
	}
	us, eu := at("us", pair.Hosts[0]), at("eu", pair.Hosts[1])
	for _, plan := range []string{"local", "global", "distributed", "auto"} {
		s := &setting{Name: plan, Flags: []string{"--plan", plan}, workers: []host{us, eu}, check: undisturbed}
		if plan == "local" {
			s.workers = []host{us, us, at("eu", pair.Hosts[1], "--serve-only")}
		}
		if c.spare {
			s.workers = append(s.workers, us)
		}
		if plan != "distributed" || !c.unmerged {
			plans = append(plans, s)
		}
	}
	return plans
}

func (r *rig) storeOf(site string) string { return filepath.Join(r.scratch, "store-"+site) }

// measureOnce does not tell Rondo the link's rate, so auto has to measure it.
func (c *siteCase) measureOnce(ctx context.Context, r *rig, pair *netns.Pair) error {
	file := filepath.Join(r.scratch, "sites.toml")
	text := []byte("output = 'us'\n")
	for i, site := range []string{"eu", "us"} {
		text = fmt.Appendf(text, "[sites.%s]\nstore = %q\ninputs = [%q]\n", site, r.storeOf(site), c.inputs[i])
	}
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return err
	}
	if err := pair.Limit(ctx, c.Rate); err != nil {
		return err
	}
	_, want, err := r.runJob(ctx, slices.Concat([]string{r.rondo}, c.Args, c.inputs))
	if err != nil {
		return err
	}
	for _, plan := range c.Plans {
		run, got, err := r.runOnCluster(ctx, slices.Concat(c.Args, []string{"--sites", file}), plan)
		if err == nil {
			err = plan.record(run, got, want)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", plan.Name, err)
		}
	}
	return nil
}
