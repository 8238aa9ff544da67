package runtime

import (
	"context"
	"errors"

	"github.com/rondo/rondo/internal/seam"
)

// ErrTooLarge is wrapped by the error for a record above [Task.MaxRecordBytes].
var ErrTooLarge = errors.New("a record is too large")

// ErrBadRecord is wrapped by the error of a job that could have skipped a record, had it been allowed.
var ErrBadRecord = errors.New("a bad record")

// A Host is what an executor does for a task. Records, unlike the task's other
// buffers, need not fit in memory. Keys compare as bytes. Each method copies
// what it keeps, and nothing that a task does counts unless the task succeeds.
type Host interface {
	seam.Sealed

	// Send leaves a record for the next stage.
	Send(key, value []byte) error
	// Receive reads what the stage before sent, in key order. Equal keys come in
	// the order of their tasks, and then as they were sent.
	Receive(keys Range) (Cursor, error)

	// Keep adds a record to one of the lists that the stage writes anew. A list
	// belongs to the task's partition, and its keys must not descend.
	Keep(list int, key, value []byte) error
	// Kept reads a list as an earlier stage left it.
	Kept(list int, keys Range) (Cursor, error)

	// Post leaves a parcel of up to 1 GiB for a partition's task in the next stage
	// that has no splits.
	Post(partition int, parcel []byte)
	// Mail returns parcel i of those for this task, in the order of the senders and
	// then of their calls, or nil past the last. It is valid until the next call.
	// A failure in either of these fails the task once it returns.
	Mail(i int) []byte

	// Reserve comes before the task holds this many bytes for one record. If that
	// is more than half of its Room, it may wait for another task to end.
	Reserve(bytes int) error

	// Count adds to a counter. It is too slow to call for each record.
	Count(name string, n int64)
	// Advance says that more of the task's split has been read.
	Advance(bytes int64)
	// Skip asks to go on without a bad record. It returns nil, or the error to fail with.
	Skip(fault error) error
}

// A Range is the keys from From up to, but not including, To. A nil To is no end.
type Range struct{ From, To []byte }

// A Cursor steps through records. It must be closed.
type Cursor interface {
	// Next returns false at the end, or on an error.
	Next() bool
	// Record is valid until Next.
	Record() (key, value []byte)
	// Close returns any error that ended Next. It may be called again.
	Close() error
}

// An Output is the records that a job left: list 0 of each task or, if it has no
// lists, what the tasks of its last stage sent. Many goroutines may read at once.
type Output interface {
	seam.Sealed

	// Sizes has each task's bytes.
	Sizes() []int64
	// Read merges those of the tasks from first up to end, as [Host.Receive] does.
	Read(ctx context.Context, first, end int, keys Range) (Cursor, error)
	// ReadAll merges them all, and may use further threads to do so.
	ReadAll(ctx context.Context) (Cursor, error)
	// Close frees the memory and the files.
	Close()
}
