package graph

import "github.com/rondo/rondo/internal/paged"

// A Budget limits the memory that a graph takes while it is read, built and
// kept. It never changes a result, and the zero value is no limit. Its fields are:
//
//	Memory    int64   the most bytes, mapped pages included
//	Temp      string  the folder for what does not fit; "" is the system's
//	NodeBytes int64   what the job to come holds for each node, if that is known
//	OnDemand  bool    a store's partitions, names and columns are read only once they are needed
//
// Room is left for NodeBytes, and a graph that leaves none is refused early.
//
// OnDemand is for a process that runs only some of a job's partitions. The context
// that opened the store must last as long as the graph is used. Damage shows only
// in what is read, and a method that cannot return that error panics with it.
type Budget = paged.Budget
