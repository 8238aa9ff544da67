// Package konect reads the out.NAME files of KONECT, J. Kunegis' collection of
// networks.
//
// The first line, such as "% sym unweighted", gives the kind of graph. An asym
// graph is directed, and the edges of a sym graph are mirrored. A bip graph is
// mirrored too, and numbers its two kinds of node apart: those of the first
// column are named L1, L2 and so on, and those of the second R1, R2.
//
// docs/graph-files.md has the rules in full.
package konect
