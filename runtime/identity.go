package runtime

import (
	"bufio"
	"context"
	"fmt"
	"io"
	goruntime "runtime"

	"github.com/rondo/rondo/internal/checkpoint"
)

// An Identity tells a job from others of the same name and sizes, so that it is not
// given another's checkpoint. Its functions are called only where there are
// [Checkpoints], one at a time, and any may be nil.
type Identity struct {
	// Facts are named values, for a message that says what differs. Without
	// them, the bytes of the first global value are compared.
	Facts func() (input, settings map[string]string)
	// Input writes the data that a partition's tasks read, which is about InputBytes in all.
	Input      func(partition int, hash io.Writer) error
	InputBytes int64
	// State writes a partition's state without any padding. Otherwise all of it is compared.
	State func(state []byte, hash io.Writer)
}

// Start describes what Setup has left, which shows many a setting that has no name.
func (s snapshot) Start(ctx context.Context) (checkpoint.Facts, error) {
	var hash checkpoint.Hash
	for _, state := range s.states {
		if write := s.job.Identity.State; write != nil {
			write(state, &hash)
		} else {
			checkpoint.Add(&hash, state)
		}
	}
	err := s.hashLists(ctx, &hash, s.changingLists())
	return checkpoint.Facts{"the state before round 1": hash.String()}, err
}

func (s snapshot) Identity(ctx context.Context) ([]checkpoint.Facts, error) {
	var data, shape, global checkpoint.Hash
	id := s.job.Identity
	for p, partition := range s.job.Partitions {
		if id.Input != nil {
			err := id.Input(p, &data)
			if s.leave(p); err != nil {
				return nil, err
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		checkpoint.Add(&shape, []int{partition.StateBytes, partition.MessageBytes})
	}
	if err := s.hashLists(ctx, &data, s.staticLists()); err != nil {
		return nil, err
	}
	checkpoint.Add(&shape, []int{len(s.global), len(s.job.Round), len(s.changingLists())})

	checkpoint.Add(&global, s.job.Global)
	input, settings := checkpoint.Facts{}, checkpoint.Facts{"the first global value": global.String()}
	if id.Facts != nil {
		input, settings = id.Facts()
	}
	return []checkpoint.Facts{
		{"the job": s.job.name(), "the processor architecture": goruntime.GOARCH},
		input,
		{"the input": data.String()},
		settings,
		{"the number of partitions": fmt.Sprint(len(s.states)), "the size of the state": shape.String()},
	}, nil
}

func (s snapshot) hashLists(ctx context.Context, hash *checkpoint.Hash, lists []*sheaf) error {
	out := bufio.NewWriter(hash) // one record is too little to sum fast
	for _, list := range lists {
		for _, runs := range list.runs {
			cursor, err := s.records.merge(ctx, runs, Range{})
			if err != nil {
				return err
			}
			for cursor.Next() {
				key, value := cursor.Record()
				checkpoint.Add(out, key)
				checkpoint.Add(out, value)
			}
			if err := cursor.Close(); err != nil {
				return err
			}
			checkpoint.Add(out, []int64{-1})
		}
	}
	return out.Flush()
}
