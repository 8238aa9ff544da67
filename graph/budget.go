package graph

import "github.com/rondo/rondo/internal/paged"

// A Budget limits the memory that a graph takes while it is read, built and
// kept. It never changes a result, and the zero value is no limit. Its fields are:
//
//	Memory    int64   the most bytes, mapped pages included
//	Temp      string  the folder for what does not fit; "" is the system's
//	NodeBytes int64   what the job to come holds for each node, if that is known
//
// Room is left for NodeBytes, and a graph that leaves none is refused early.
type Budget = paged.Budget
