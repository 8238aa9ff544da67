package crawl

import (
	"iter"

	"github.com/rondo/rondo/iterate"
)

// Chains of aliases are followed by pointer jumping. In one round, each URL that
// is still open asks its next one for that one's next; in the round after, it
// takes the answer. So n hops take about 2 log n rounds.
//
// Once the jumps are longer than any way into a loop, the URLs that are still
// asked are those on loops. These are then cut, and the rest start again.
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
	phase chainPhase
	span  int64 // how many hops lie between an open URL and its next
	cuts  int
}

type chainStep = iterate.Step[string, hop, chainPlan, int64]

func chainLoop() iterate.Loop[string, struct{}, chain, hop, chainPlan, int64] {
	return iterate.Loop[string, struct{}, chain, hop, chainPlan, int64]{
		Name: "aliases", Global: chainPlan{phase: jumping, span: 1},
		Map: askNext, Reduce: takeHops, Drive: planChains,
	}
}

func askNext(url string, c chain, _ iter.Seq[struct{}], s *chainStep) error {
	if c.isOpen() && s.Global.phase != answering {
		s.Emit(c.next, hop{url: url})
		*s.Tally++
	}
	return nil
}

func takeHops(_ string, c chain, hops iter.Seq[hop], s *chainStep) (chain, error) {
	for h := range hops {
		switch s.Global.phase {
		case answering:
			s.Emit(h.url, hop{c.next, !c.isOpen()})
		case jumping:
			if c.ended = h.ended; h.url != "" {
				c.next = h.url
			}
		case cutting:
			if c.isOpen() && (c.alias.canonical || s.Global.cuts > 0) {
				c = chain{cut: true}
			}
		}
	}
	if s.Global.phase == cutting && c.isOpen() {
		c.next = c.alias.to
	}
	return c, nil
}

func planChains(_ int, plan *chainPlan, tallies []int64) (stop bool) {
	var open int64
	for _, n := range tallies {
		open += n
	}
	switch {
	case plan.phase == answering:
		plan.phase, plan.span = jumping, 2*plan.span
	case open == 0:
		return true
	case plan.phase == cutting:
		plan.phase, plan.span, plan.cuts = answering, 1, plan.cuts+1
	case plan.span > open:
		plan.phase = cutting
	default:
		plan.phase = answering
	}
	return false
}
