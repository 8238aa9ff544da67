package table

import (
	"maps"
	"slices"
	"sync"
)

// users keeps a table or a snapshot open while it is in use, since Pebble panics on one that is closed.
type users struct {
	mu        sync.Mutex
	closed    bool
	inside    sync.WaitGroup
	snapshots map[*users]bool

	closing sync.Mutex
	release func()
}

func (u *users) enter() (leave func(), _ error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.closed {
		return nil, ErrClosed
	}
	u.inside.Add(1)
	return u.inside.Done, nil
}

// adopt returns the users of a snapshot, which is released once they are closed.
func (u *users) adopt(release func()) *users {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.snapshots == nil {
		u.snapshots = map[*users]bool{}
	}
	snapshot := new(users)
	u.snapshots[snapshot], snapshot.release = true, func() {
		release()
		u.mu.Lock()
		defer u.mu.Unlock()
		delete(u.snapshots, snapshot)
	}
	return snapshot
}

// close returns true only once.
func (u *users) close() bool {
	u.closing.Lock()
	defer u.closing.Unlock()
	u.mu.Lock()
	wasClosed := u.closed
	u.closed = true
	if u.mu.Unlock(); wasClosed {
		return false
	}
	u.inside.Wait()
	u.mu.Lock()
	left := slices.Collect(maps.Keys(u.snapshots))
	u.mu.Unlock()
	for _, snapshot := range left {
		snapshot.close()
	}
	if u.release != nil {
		u.release()
	}
	return true
}
