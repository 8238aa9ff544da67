package crawl

import (
	"cmp"
	"iter"

	"github.com/rondo/rondo/iterate"
)

// Chains of aliases are followed by pointer jumping. In one round, each URL that
// is still open asks its next one for that one's next; in the round after, it
// takes the answer. So n hops take about 2 log n rounds.
//
// Once a doubling leaves as many open URLs asked as before, those are the ones on
// loops. These are then cut, and the rest start again.
// Canonicals are cut first: if /a names /a/ as canonical and /a/ redirects to
// /a, then the page is at /a.

// A chain is a URL's way to its end. The zero value is that of an end.
type chain struct {
	alias alias
	next  string
	ended bool // next is the end
	cut   bool // it lay on a loop, and is now an end
}

func (c chain) isOpen() bool { return c.next != "" && !c.ended }

// A hop is a question from a URL, or the answer to one.
type hop struct {
	url   string
	ended bool
}

type chainPhase uint8

const (
	answering chainPhase = iota
	jumping
	cutting
)

type chainPlan struct {
	phase   chainPhase
	asked   chainTally // in the last round of answering
	settled bool       // only loops were asked
}

// A chainTally counts open URLs: those that ask, or those that are asked.
type chainTally struct{ open, canonicals int64 }

type chainStep = iterate.Step[string, hop, chainPlan, chainTally]

func chainLoop() iterate.Loop[string, struct{}, chain, hop, chainPlan, chainTally] {
	return iterate.Loop[string, struct{}, chain, hop, chainPlan, chainTally]{
		Name: "aliases", Global: chainPlan{phase: jumping},
		Map: askNext, Reduce: takeHops, Drive: planChains,
	}
}

func askNext(url string, c chain, _ iter.Seq[struct{}], s *chainStep) error {
	if c.isOpen() && s.Global.phase != answering {
		s.Emit(c.next, hop{url: url})
		s.Tally.open++
	}
	return nil
}

func takeHops(_ string, c chain, hops iter.Seq[hop], s *chainStep) (chain, error) {
	plan, asked := s.Global, false
	for h := range hops {
		if plan.phase == jumping {
			c.next, c.ended = cmp.Or(h.url, c.next), h.ended
		} else if asked = true; plan.phase == answering {
			s.Emit(h.url, hop{c.next, !c.isOpen()})
		}
	}
	switch {
	case !c.isOpen():
	case plan.phase == answering && asked:
		if s.Tally.open++; c.alias.Canonical {
			s.Tally.canonicals++
		}
	case plan.phase == cutting && asked && (c.alias.Canonical || plan.asked.canonicals == 0):
		c = chain{cut: true}
	case plan.phase == cutting:
		c.next = c.alias.To
	}
	return c, nil
}

func planChains(_ int, plan *chainPlan, tallies []chainTally) (stop bool) {
	var all chainTally
	for _, t := range tallies {
		all = chainTally{all.open + t.open, all.canonicals + t.canonicals}
	}
	switch {
	case plan.phase == answering:
		*plan = chainPlan{jumping, all, all.open > 0 && all == plan.asked}
	case all.open == 0:
		return true
	case plan.phase == cutting:
		*plan = chainPlan{phase: answering}
	case plan.settled:
		plan.phase = cutting
	default:
		plan.phase = answering
	}
	return false
}
