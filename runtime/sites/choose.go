package sites

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rondo/rondo/internal/layout"
)

// Choose decides where one step of a program runs. It does no I/O.
func (forApp) Choose(s layout.Survey, measured bool) (*layout.Choice, error) {
	if s.Plan == layout.Distributed && s.Direct && !s.Merges {
		return nil, fmt.Errorf("--plan distributed does not suit %s, since %w; give local, global or auto", s.Step, layout.ErrNoMerge)
	}
	m := model{s}
	choice := m.given()
	if choice != nil && !s.DryRun {
		return choice, nil
	} else if !measured {
		return nil, nil
	}

	candidates := m.candidates()
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.Seconds, b.Seconds) })
	if choice == nil {
		choice = &candidates[0].Choice
		choice.Reason = reasonFor(candidates)
	}
	choice.Step, choice.Predictions = s.Step, map[string]layout.Prediction{}
	for _, c := range slices.Backward(candidates) {
		choice.Predictions[c.name()] = c.Prediction
	}
	return choice, nil
}

// given returns the choice that needs no prediction, if there is one.
func (m model) given() *layout.Choice {
	choice := &layout.Choice{Step: m.Step, Plan: m.Plan, Site: m.home(), Reason: "--plan " + m.Plan + " was given"}
	only, alone := m.onlyHolder()
	switch {
	case m.Plan == layout.Local, m.Plan == layout.Global && m.Kind != layout.Build, m.Plan == layout.Distributed && m.Merges && (m.Direct || !alone):
	case alone && m.Slots[only] > 0 && (only == m.Output || !m.Direct || m.Kind == layout.Build):
		choice.Plan, choice.Site, choice.Reason = layout.Local, only, "all that it reads lies in "+m.Sites[only].Name
		if m.Holdings[only].Tasks == 0 {
			choice.Reason = "it runs in " + m.Sites[only].Name + ", which fetches what it reads"
		}
	case m.Plan != layout.Auto:
		choice.Plan, choice.Reason = layout.Local, "it needs the data of all sites in one place"
	default:
		return nil
	}
	return choice
}

// onlyHolder takes a step that reads nothing for one that goes on where the last has ended.
func (m model) onlyHolder() (site int, alone bool) {
	holds := func(h layout.Holding) bool { return h.Tasks > 0 }
	if site = slices.IndexFunc(m.Holdings, holds); site < 0 && m.Slots[m.Home] > 0 {
		return m.Home, true
	} else if site < 0 {
		return m.home(), true
	}
	return site, !slices.ContainsFunc(m.Holdings[site+1:], holds)
}

// home is the output's site or, if that only serves, the one with most input.
func (m model) home() int {
	best := m.Output
	for site, slots := range m.Slots {
		if m.Slots[m.Output] == 0 && slots > 0 && (m.Slots[best] == 0 || m.Holdings[site].Bytes > m.Holdings[best].Bytes) {
			best = site
		}
	}
	return best
}

type candidate struct {
	layout.Choice
	layout.Prediction
}

func (c candidate) name() string {
	if c.Gathers {
		return c.Plan + "_gathered"
	}
	return c.Plan
}

// candidates are in the order that settles ties.
func (m model) candidates() (all []candidate) {
	home := m.home()
	switch {
	case m.Merges:
		all = append(all, m.distributed(home), m.global(home, false))
	case m.Kind == layout.KeyValue:
		all = append(all, m.global(home, true), m.global(home, false))
	case m.Kind == layout.Sums:
		all = append(all, m.inPlace(home))
	}
	all = append(all, m.local(home))
	for site, slots := range m.Slots {
		if site != home && slots > 0 {
			all = append(all, m.local(site))
		}
	}
	return all
}

func reasonFor(fastestFirst []candidate) string {
	best := fastestFirst[0]
	reason := fmt.Sprintf("%s is predicted to take %.3g s and move %s", best.name(), best.Seconds, size(best.Bytes))
	if at := slices.IndexFunc(fastestFirst, func(c candidate) bool { return c.name() != best.name() }); at >= 0 {
		next := fastestFirst[at]
		return reason + fmt.Sprintf("; the next best, %s, %.3g s and %s", next.name(), next.Seconds, size(next.Bytes))
	}
	return reason + "; this step needs all of its input in one place"
}

func size(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
