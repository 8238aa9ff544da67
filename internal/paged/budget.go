// Package paged keeps large arrays in mapped files, and only those parts of them
// in memory that are in use.
package paged

import "fmt"

// A Budget limits the memory that a graph or a matrix takes while it is read,
// built and kept. The zero value is no limit. It never changes a result.
// Users see it as graph.Budget, so it has no methods.
type Budget struct {
	// Memory is the most bytes, mapped pages included.
	Memory int64
	// Temp is the folder for what does not fit, and "" is the system's.
	Temp string
	// NodeBytes is what the job to come will hold for each node or row, if that
	// is known. Room is left for it, and input for which there is none is refused.
	NodeBytes int64

	onDemand bool
}

// OnDemand returns a budget that leaves a store's partitions, names and columns unread until they
// are needed, for a process that runs only some of a job's partitions. The context that opened the
// store must last as long as the graph is used. Damage shows only in what is read, and a method
// that cannot return that error panics with it.
func OnDemand(b Budget) Budget {
	b.onDemand = true
	return b
}

// IsOnDemand says whether a budget came from [OnDemand].
func IsOnDemand(b Budget) bool { return b.onDemand }

// Window is the least room for the mapped pages in use.
const Window = 16 << 20

// Admit refuses a number of nodes or rows for which the job has no room.
func Admit(b Budget, count int, plural string) error {
	if need := int64(count)*b.NodeBytes + Window; b.Memory > 0 && need > b.Memory {
		return &MemoryError{fmt.Sprint(count, " ", plural), need}
	}
	return nil
}

// A MemoryError refuses work that cannot be done in the memory given.
type MemoryError struct {
	// What is the cause, such as "5000 nodes".
	What string
	// Least is the bytes that would do.
	Least int64
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("too little memory for %s; the least that would do is %d MiB", e.What, (e.Least+1<<20-1)>>20)
}
