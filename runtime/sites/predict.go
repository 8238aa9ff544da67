package sites

import (
	"math"

	"github.com/rondo/rondo/internal/layout"
)

// What no sample tells.
const (
	stageSeconds = 0.1
	// packSeconds is for compressing a byte, and undoing that.
	packSeconds = 1 / 200e6
	// resultShare is the size of a graph's or a loop's result, beside its input.
	resultShare = 0.05
	usualRounds = 30
	// roundSeconds is a round's work on each byte.
	roundSeconds = 1 / 1e9
)

// A model predicts a plan's time as the sum of its phases, each as slow as its slowest site or link.
type model struct{ layout.Survey }

// A load is the work on some input.
type load struct {
	// These are compressed bytes: of the input, of the map's output, and of that once it is folded.
	input, mapped, folded    float64
	mapSeconds, mergeSeconds float64
	tasks                    int
}

func (l load) plus(more load) load {
	return load{
		l.input + more.input, l.mapped + more.mapped, l.folded + more.folded,
		l.mapSeconds + more.mapSeconds, l.mergeSeconds + more.mergeSeconds, l.tasks + more.tasks,
	}
}

// sampleOf takes another site's for one that has none, or else a guess.
func (m model) sampleOf(site int) layout.Sample {
	for i := range m.Holdings {
		if sample := m.Holdings[(site+i)%len(m.Holdings)].Sample; sample != nil {
			return *sample
		}
	}
	return layout.Sample{Packed: 0.5, Input: 1e6, OutputPacked: 5e5, Growth: 1, MapSeconds: 0.01, MergeSeconds: 0.005}
}

func (m model) loadOf(site int) load {
	held, sample := m.Holdings[site], m.sampleOf(site)
	bytes := float64(held.Bytes)
	l := load{input: bytes * sample.Packed, tasks: held.Tasks}
	switch {
	case m.Kind != layout.KeyValue:
		l.folded, l.mapSeconds = l.input*resultShare, bytes*roundSeconds*usualRounds
	case held.Tasks > 0 && sample.Input > 0:
		samples, tasks := bytes/float64(sample.Input), float64(held.Tasks)
		outputs := tasks * math.Pow(samples/tasks, sample.Growth) // each split is combined by itself
		l.mapSeconds, l.mergeSeconds = samples*sample.MapSeconds, outputs*sample.MergeSeconds
		if l.mapped, l.folded = outputs*float64(sample.OutputPacked), outputs*float64(sample.OutputPacked); m.Folds {
			l.folded = math.Pow(samples, sample.Growth) * float64(sample.OutputPacked)
		}
	}
	return l
}

// A cost adds up the phases of a plan.
type cost struct {
	model
	seconds, bytes float64
}

// move is a phase in which all links work at once.
func (c *cost) move(bytes func(from, to int) float64) {
	var slowest float64
	for from := range c.Sites {
		for to := range c.Sites {
			if n := bytes(from, to); from != to && n > 0 {
				c.bytes, slowest = c.bytes+n, max(slowest, n/max(c.Rates[from][to], 1)+n*packSeconds)
			}
		}
	}
	c.seconds += slowest
}

func (c *cost) gather(at int, bytes func(from int) float64) {
	c.move(func(from, to int) float64 {
		if to != at {
			return 0
		}
		return bytes(from)
	})
}

func (c *cost) send(from, to int, bytes float64) {
	c.gather(to, func(site int) float64 {
		if site != from {
			return 0
		}
		return bytes
	})
}

// work is a stage in which each site does its own.
func (c *cost) work(loads []load, seconds func(load) float64) {
	var slowest float64
	for site, l := range loads {
		if l.tasks > 0 {
			slowest = max(slowest, seconds(l)/float64(min(c.Slots[site], l.tasks)))
		}
	}
	c.seconds += stageSeconds + slowest
}

func (c *cost) share(seconds float64, slots int) { c.seconds += stageSeconds + seconds/float64(slots) }

// mapAfterPush moves some sites' input to another, and maps. It returns what each site had, and their sum.
func (m model) mapAfterPush(to int, moves func(site int) bool) (c *cost, loads []load, all load) {
	c, loads = &cost{model: m}, make([]load, len(m.Sites))
	pushed := make([]float64, len(loads))
	for site := range loads {
		l, at := m.loadOf(site), site
		if moves(site) {
			at, pushed[site] = to, l.input
		}
		loads[at], all = loads[at].plus(l), all.plus(l)
	}
	if c.gather(to, func(from int) float64 { return pushed[from] }); c.bytes > 0 && m.Direct {
		c.seconds += stageSeconds
	}
	c.work(loads, func(l load) float64 { return l.mapSeconds })
	return c, loads, all
}

// mapInPlace is the start of all plans but local.
func (m model) mapInPlace(home int) (c *cost, loads []load, all load) {
	return m.mapAfterPush(home, func(site int) bool { return m.Slots[site] == 0 })
}

func (c *cost) as(choice layout.Choice, how string) candidate {
	return candidate{choice, layout.Prediction{Seconds: c.seconds, Bytes: int64(c.bytes), How: how}}
}

func (m model) local(site int) candidate {
	c, _, all := m.mapAfterPush(site, func(int) bool { return true })
	if m.Reduces {
		c.share(all.mergeSeconds, m.Slots[site])
	}
	c.send(site, m.Output, all.folded)
	return c.as(layout.Choice{Plan: layout.Local, Site: site}, "move all input to "+m.Sites[site].Name+", and run there")
}

func (m model) distributed(home int) candidate {
	c, loads, all := m.mapInPlace(home)
	choice := layout.Choice{Plan: layout.Distributed, Site: home}
	if !m.Reduces {
		c.gather(m.Output, func(from int) float64 { return loads[from].mapped })
		return c.as(choice, "run in each site, and merge the results as they are read")
	}
	c.work(loads, func(l load) float64 { return l.mergeSeconds })
	c.gather(home, func(from int) float64 { return loads[from].folded })
	c.share(all.mergeSeconds*all.folded/max(all.mapped, 1), m.Slots[home])
	c.send(home, m.Output, all.folded)
	return c.as(choice, "run in each site, and merge the results in "+m.Sites[home].Name)
}

func (m model) global(home int, gathers bool) candidate {
	c, loads, all := m.mapInPlace(home)
	choice, how := layout.Choice{Plan: layout.Global, Site: home, Gathers: gathers}, "map beside the input, and reduce in all sites"
	if !m.Reduces {
		c.gather(m.Output, func(from int) float64 { return loads[from].mapped })
		return c.as(choice, "map beside the input; with no reduce, this is distributed")
	}
	reducers, slots := m.Slots, 0
	if gathers {
		reducers, how = make([]int, len(m.Slots)), "map beside the input, and reduce in "+m.Sites[home].Name
		reducers[home] = m.Slots[home]
	}
	for _, n := range reducers {
		slots += n
	}
	share := func(site int) float64 { return float64(reducers[site]) / float64(slots) }
	c.move(func(from, to int) float64 { return loads[from].mapped * share(to) })
	c.share(all.mergeSeconds, slots)
	c.gather(m.Output, func(from int) float64 { return all.folded * share(from) })
	return c.as(choice, how)
}

// inPlace is the plan global for rounds that move only their sums, to the driver in the first site.
func (m model) inPlace(home int) candidate {
	c, loads, _ := m.mapInPlace(home)
	driver := 0
	for driver < len(loads)-1 && loads[driver].tasks == 0 {
		driver++
	}
	c.gather(driver, func(from int) float64 {
		if loads[from].tasks == 0 {
			return 0
		}
		// The model comes back, and is about as large as one tally.
		return float64((m.Holdings[from].Tasks + 1) * (m.TallyBytes + usualRounds*m.UsualTallyBytes))
	})
	c.gather(m.Output, func(from int) float64 { return loads[from].folded })
	return c.as(layout.Choice{Plan: layout.Global, Site: home}, "leave the rows where they are, and move each round's sums")
}
