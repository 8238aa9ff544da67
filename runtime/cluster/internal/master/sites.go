package master

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/rondo/rondo/internal/layout"
)

// SiteOf returns the site of a seat or an attempt, which is a part of its number.
func SiteOf(number, sites int) int { return number % max(1, sites) }

func (m *master) siteOf(s *seat) int { return SiteOf(s.Seat, len(m.Sites)) }

func (m *master) number(site int) int {
	m.Serial++
	return m.Serial*max(1, len(m.Sites)) + site
}

// serveSites answers the workers, which share no store.
func (m *master) serveSites() error {
	m.emptySince, m.computed = make([]time.Time, len(m.Sites)), make([]bool, len(m.Sites))
	workflow.Go(m.ctx, func(ctx workflow.Context) {
		var cause string
		workflow.GetSignalChannel(ctx, GiveUp).Receive(ctx, &cause)
		m.giveUp(cause)
	})
	if err := workflow.SetQueryHandler(m.ctx, RequestQuery, func() ([]byte, error) { return m.Request, nil }); err != nil {
		return err
	}
	return workflow.SetQueryHandler(m.ctx, RosterQuery, func() ([]Member, error) {
		return membersOf(m.those(func(s *seat) bool { return s.Address != "" })), nil
	})
}

// watchSites gives up on one that has been empty for too long, and otherwise
// returns when that will be. A site that has computed must go on doing so.
func (m *master) watchSites() (deadline time.Time) {
	now, staffed := workflow.Now(m.ctx), make([]bool, len(m.Sites))
	for _, s := range m.those(func(s *seat) bool { return s.works() && m.Sites != nil }) {
		site := m.siteOf(s)
		m.computed[site] = m.computed[site] || s.computes()
		staffed[site] = staffed[site] || s.computes() || !m.computed[site]
	}
	for site, name := range m.Sites {
		if staffed[site] && slices.ContainsFunc(m.seats, (*seat).computes) {
			m.emptySince[site] = time.Time{}
			continue
		} else if m.emptySince[site].IsZero() {
			m.emptySince[site] = now
		}
		switch due := m.emptySince[site].Add(layout.Patience); {
		case now.Before(due):
			deadline = earlier(deadline, due)
		case !staffed[site]:
			m.giveUp(NoWorker(name))
		case !slices.Contains(staffed, false):
			m.giveUp("all workers were started with --serve-only, so no site computes")
		}
	}
	return deadline
}

// NoWorker is the error for sites that have none.
func NoWorker(sites ...string) string {
	var lines []string
	for _, site := range sites {
		lines = append(lines, fmt.Sprintf("the site %s has had no free worker for %v; start one there with --site %[1]s", site, layout.Patience))
	}
	return strings.Join(lines, "\n")
}

// earlier takes zero for never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Across is the account of a job over sites.
type Across struct {
	// Choices has the first step's, and those that were predicted.
	Choices []layout.Choice
	Seconds map[string]float64
	Links   []layout.Link
}

// AddMoved takes the bytes that have come to a site from each.
func (a *Across) AddMoved(sites []string, to int, moved []int64) {
	for from, bytes := range moved {
		at := slices.IndexFunc(a.Links, func(l layout.Link) bool { return l.From == sites[from] && l.To == sites[to] })
		if at >= 0 {
			a.Links[at].Bytes += bytes
		} else if bytes > 0 {
			a.Links = append(a.Links, layout.Link{From: sites[from], To: sites[to], Bytes: bytes})
		}
	}
}

func (a *Across) addChoice(choice *layout.Choice) {
	const mostChoices = 32
	if choice != nil && (a.Choices == nil || choice.Predictions != nil) && len(a.Choices) < mostChoices {
		a.Choices = append(a.Choices, *choice)
	}
}

func (a *Across) addPhase(phase string, took time.Duration) {
	if a.Seconds == nil {
		a.Seconds = map[string]float64{}
	}
	if phase == Fold {
		phase = Reduce
	}
	a.Seconds[phase] += took.Seconds()
}
