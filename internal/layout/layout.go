// Package layout is what package sites, which chooses plans, and package cluster,
// which carries them out, say to each other. A site is known by its place in name order.
package layout

import "time"

// The plans.
const (
	Local       = "local"
	Global      = "global"
	Distributed = "distributed"
	Auto        = "auto"
)

// Patience is how long a site may have no worker, or a link be down.
const Patience = 30 * time.Second

// A Layout is a file of sites, and the flags that go with it.
type Layout struct {
	// Sites are in the byte order of their names.
	Sites  []Site
	Output int
	// Rates has the bytes a second between any two sites, and 0 where that is not known.
	Rates [][]float64

	Plan   string
	DryRun bool
}

// A Site has a store, and perhaps inputs.
type Site struct {
	Name, Store string
	Inputs      []string
}
