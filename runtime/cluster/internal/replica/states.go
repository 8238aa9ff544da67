package replica

import (
	"context"
	"fmt"

	"github.com/rondo/rondo/internal/checkpoint"
)

func (a *attempt) putStates(states [][]byte) error {
	return a.setup.Dir.PutParts(a.ctx, a.key(a.Attempt, statesFile), func(w *checkpoint.Writer) (err error) {
		for _, state := range states {
			w.Raw(state)
			err = w.EndPart()
		}
		return err
	})
}

// collect gives a finished job the states of all its partitions, one at a time for each thread.
func (r *Replica) collect(ctx context.Context, s *step, result report) error {
	if len(result.States) == 0 {
		return nil
	}
	global := aligned(result.Global)
	return s.guarded(ctx, len(result.States), func(ctx context.Context, member int) error {
		held := result.States[member]
		file, err := r.openParts(ctx, held.Attempt, statesFile)
		if err != nil {
			return err
		}
		defer file.Close()
		file.expect(0, max(0, held.End-held.First-1))
		var state []byte
		for p := held.First; p < held.End; p++ {
			size := s.job.Partitions[p].StateBytes
			if cap(state) < size {
				state = aligned(make([]byte, size))
			}
			part := file.Part(p - held.First)
			part.Raw(state[:size])
			if err := part.End(); err != nil {
				return file.blame(err)
			}
			if err := s.job.Collect(p, global, state[:size:size]); err != nil {
				return fmt.Errorf("partition %d: %w", p, err)
			}
		}
		return nil
	})
}
