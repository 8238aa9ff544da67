package master

import (
	"slices"
	"time"
)

// A board decides which unit of a stage runs where. It does no I/O, and reads no clock.
type board struct {
	*Plan
	units []unit
	// wanted is all units, or those up to the first that has failed. Its error is
	// then the one that a single machine would give.
	wanted int
	took   []time.Duration // ascending
	// sites is how many there are, or 0 if any seat will do.
	sites int
}

type unit struct {
	running []try
	// winner's seat has the output.
	winner try
}

// A try is an attempt as the board sees it.
type try struct {
	attempt, seat int
	began         time.Time
}

func newBoard(plan *Plan) *board {
	return &board{Plan: plan, units: make([]unit, len(plan.Holders)), wanted: len(plan.Holders)}
}

func (u *unit) won() bool     { return u.winner.attempt != 0 }
func (u *unit) waiting() bool { return !u.won() && len(u.running) == 0 }

func (b *board) tasks(unit int) int { return b.Bounds[unit+1] - b.Bounds[unit] }

func (b *board) allows(unit, seat int) bool {
	return b.sites == 0 || b.Sites[unit] == Anywhere || b.Sites[unit] == SiteOf(seat, b.sites)
}

func (b *board) complete() bool {
	return !slices.ContainsFunc(b.units[:b.wanted], func(u unit) bool { return !u.won() })
}

// lose ends an attempt that has no result.
func (b *board) lose(unit, attempt int) {
	u := &b.units[unit]
	u.running = slices.DeleteFunc(u.running, func(t try) bool { return t.attempt == attempt })
}

// finish ends one that has. It returns false for any but the first, and says whether that was a backup.
func (b *board) finish(unit, attempt int, failed bool, now time.Time) (won, backup bool) {
	u := &b.units[unit]
	at := slices.IndexFunc(u.running, func(t try) bool { return t.attempt == attempt })
	if at < 0 {
		return false, false
	}
	if u.winner, u.running = u.running[at], nil; failed {
		b.wanted = min(b.wanted, unit+1)
	}
	place, _ := slices.BinarySearch(b.took, now.Sub(u.winner.began))
	b.took = slices.Insert(b.took, place, now.Sub(u.winner.began))
	return true, at > 0
}

// forget gives up the output that lay on workers that have gone, and counts its tasks.
func (b *board) forget(alive func(seat int) bool) (tasks int) {
	for i := range b.units {
		if u := &b.units[i]; b.Shuffles && u.won() && !alive(u.winner.seat) {
			u.winner, tasks = try{}, tasks+b.tasks(i)
		}
	}
	return tasks
}

// A preference says how well a unit suits a seat. Lower is better.
type preference int

const (
	heldHere preference = iota
	heldNowhere
	heldElsewhere
	preferences
)

// pick returns a waiting unit with that preference, or -1.
func (b *board) pick(seat int, wanted preference, alive func(seat int) bool) int {
	for i := range b.wanted {
		has := heldNowhere
		if holder := b.Holders[i]; holder == seat {
			has = heldHere
		} else if alive(holder) {
			has = heldElsewhere
		}
		if b.units[i].waiting() && has == wanted && b.allows(i, seat) {
			return i
		}
	}
	return -1
}

// straggler returns the unit that a seat with nothing else to do should back up
// first, and from when, or -1.
func (b *board) straggler(seat int) (unit int, from time.Time) {
	const leastWait = 500 * time.Millisecond
	unit = -1
	for i, u := range b.units[:b.wanted] {
		if len(b.took) > 0 && len(u.running) == 1 && u.running[0].seat != seat && b.allows(i, seat) {
			if due := u.running[0].began.Add(max(b.took[len(b.took)/2]*3/2, leastWait)); unit < 0 || due.Before(from) {
				unit, from = i, due
			}
		}
	}
	return unit, from
}

// winners returns the attempts that count, and their seats.
func (b *board) winners() (attempts, seats []int) {
	for _, u := range b.units[:b.wanted] {
		attempts, seats = append(attempts, u.winner.attempt), append(seats, u.winner.seat)
	}
	return attempts, seats
}
