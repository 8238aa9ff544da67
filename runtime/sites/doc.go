// Package sites chooses what crosses the slow links between data centres that each
// hold some of a job's input. It has the three plans of Cardosa, Wang, Nangia, Chandra
// and Weissman, "Exploring MapReduce Efficiency with Highly-Distributed Data" (2011),
// and predicts which is fastest. Package cluster carries them out.
//
// A program gets all of it from app.Main, as the flag --sites, which docs/sites.md
// describes. No other program can use this package, and it may change in any release.
package sites

import "github.com/rondo/rondo/runtime/internal/layout"

// A Layout is a file of sites, and the flags that go with it.
type Layout = layout.Layout

// The values of a layout's Plan.
const (
	Local       = layout.Local
	Global      = layout.Global
	Distributed = layout.Distributed
	Auto        = layout.Auto
)

var (
	// ErrNoMerge is wrapped by the refusal of the plan Distributed.
	ErrNoMerge = layout.ErrNoMerge
	// ErrDryRun ends a program that has only been asked for its predictions.
	ErrDryRun = layout.ErrDryRun
)
