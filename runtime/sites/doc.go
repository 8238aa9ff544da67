// Package sites chooses what crosses the slow links between data centres that each
// hold some of a job's input. It has the three plans of Cardosa, Wang, Nangia, Chandra
// and Weissman, "Exploring MapReduce Efficiency with Highly-Distributed Data" (2011),
// and predicts which is fastest. Package cluster carries them out.
//
// A program gets all of it from app.Main, as the flag --sites, which docs/sites.md
// describes. Other programs can only check a file of sites, with [Read].
package sites
