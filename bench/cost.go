package main

import (
	"fmt"

	"github.com/rondo/rondo/internal/process"
)

const mib = 1 << 20

type cost process.Cost

// costed is a cost, or a run that embeds one.
type costed interface {
	seconds() float64
	peakMiB() float64
}

func (c cost) seconds() float64 { return c.Seconds }
func (c cost) peakMiB() float64 { return float64(c.PeakBytes) / mib }

func wallTime[Run costed](runs []Run) spread { return spreadOf(runs, Run.seconds) }

func peakMemory[Run costed](runs []Run) mebibytes { return mebibytes(spreadOf(runs, Run.peakMiB)) }

type mebibytes spread

func (m mebibytes) String() string {
	if m.most == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.0f (%.0f-%.0f)", m.median, m.least, m.most)
}
