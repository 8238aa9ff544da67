package blobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"time"
)

type patience struct {
	store  string
	limit  time.Duration
	failed func(error)
	// mayPass tells a failure that is worth a retry from a refusal.
	mayPass func(error) bool
}

// stall is how long one attempt may be silent, so that there is time for another.
func (p patience) stall() time.Duration { return p.limit / 2 }

// persist repeats an attempt until it succeeds, or finds its object absent.
// Work that can resume calls it for each step, so that progress renews patience.
func (p patience) persist(ctx context.Context, attempt func() error) error {
	var since time.Time
	for pause := p.limit / 400; ctx.Err() == nil; pause = min(2*pause, p.limit/10) {
		err := attempt()
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if since.IsZero() {
			if since = time.Now(); errors.Is(err, errStalled) {
				since = since.Add(-p.stall())
			}
		}
		switch {
		case ctx.Err() != nil:
		case !p.mayPass(err):
			return p.giveUp(fmt.Errorf("cannot use the store %s: %w", p.store, err))
		case time.Since(since) >= p.limit:
			return p.giveUp(fmt.Errorf("the store %s has failed for %v: %w", p.store, p.limit, err))
		}
		select {
		case <-time.After(pause/2 + rand.N(pause+1)):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (p patience) giveUp(err error) error {
	if p.failed != nil {
		p.failed(err)
	}
	return err
}

// obtain is persist for an attempt with a result.
func obtain[T any](ctx context.Context, p patience, attempt func() (T, error)) (result T, _ error) {
	err := p.persist(ctx, func() (err error) {
		result, err = attempt()
		return err
	})
	return result, err
}
