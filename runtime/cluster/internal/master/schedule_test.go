package master

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// A ledger follows a board from outside, as a list of all the attempts that there have been.
type ledger struct {
	*table
	entries []entry // by attempt, less one
	took    []time.Duration
}

type entry struct {
	unit, seat      int
	began           time.Time
	running, counts bool
}

func (l *ledger) attempts(unit int, wanted func(entry) bool) (numbers []int) {
	for i, e := range l.entries {
		if e.unit == unit && wanted(e) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func running(e entry) bool  { return e.running }
func counting(e entry) bool { return e.counts }
func either(e entry) bool   { return e.running || e.counts }

func (l *ledger) checkOffer(t *rapid.T, seat int) {
	unit, backup := l.offer(seat)
	for other := range l.units {
		if waits := len(l.attempts(other, either)) == 0; waits && (unit < 0 || backup) || !waits && other == unit && !backup {
			t.Fatalf("got unit %d (a backup: %v), although unit %d waits: %v", unit, backup, other, waits)
		}
	}
	if backup {
		rivals := l.attempts(unit, running)
		if len(rivals) != 1 || len(l.took) == 0 {
			t.Fatalf("a backup beside %v, when %d have finished", rivals, len(l.took))
		}
		rival, median := l.entries[rivals[0]-1], slices.Sorted(slices.Values(l.took))[len(l.took)/2]
		if age := l.now.Sub(rival.began); rival.seat == seat || age < time.Second/2 || 2*age < 3*median {
			t.Fatalf("a backup on seat %d of %+v after %v, when the median is %v", seat, rival, age, median)
		}
	}
	if unit >= 0 {
		l.entries = append(l.entries, entry{unit: unit, seat: seat, began: l.now, running: true})
	}
}

// checkFinish takes any attempt, however long ago it ended.
func (l *ledger) checkFinish(t *rapid.T, attempt int) {
	e := &l.entries[attempt-1]
	if won, _ := l.finish(e.unit, attempt, false, l.now); won != e.running {
		t.Fatalf("attempt %d, %+v, won: %v", attempt, *e, won)
	} else if won {
		for _, rival := range l.attempts(e.unit, running) {
			l.entries[rival-1].running = false
		}
		e.counts, l.took = true, append(l.took, l.now.Sub(e.began))
	}
}

func (l *ledger) checkKill(t *rapid.T, seat int) {
	want := 0
	for i := range l.entries {
		if e := &l.entries[i]; e.seat == seat {
			if e.running = false; e.counts && l.Shuffles {
				e.counts, want = false, want+2
			}
		}
	}
	if got := l.kill(seat); got != want {
		t.Fatalf("%d tasks are lost, want %d", got, want)
	}
}

func (l *ledger) checkWinners(t *rapid.T) {
	got, _ := l.winners()
	for unit := range l.units {
		if want := l.attempts(unit, counting); len(want) > 1 || got[unit] != append(want, 0)[0] {
			t.Fatalf("unit %d has the winner %d, want %v", unit, got[unit], want)
		}
	}
	if l.complete() == slices.Contains(got, 0) {
		t.Fatalf("with the winners %v, complete is %v", got, l.complete())
	}
}

func TestEachUnitHasOneWinnerUnderAnySchedule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		holders := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 5).Draw(t, "holders")
		l, seats := &ledger{table: newTable(rapid.Bool().Draw(t, "shuffles"), holders...)}, []int{1, 2, 3}
		anySeat := func(t *rapid.T) *int { return &seats[rapid.IntRange(0, len(seats)-1).Draw(t, "worker")] }
		t.Repeat(map[string]func(*rapid.T){
			"":      l.checkWinners,
			"offer": func(t *rapid.T) { l.checkOffer(t, *anySeat(t)) },
			"wait":  func(t *rapid.T) { l.do("wait", 250*rapid.IntRange(1, 8).Draw(t, "quarters")) },
			"finish": func(t *rapid.T) {
				if len(l.entries) > 0 {
					l.checkFinish(t, len(l.entries)-rapid.IntRange(0, len(l.entries)-1).Draw(t, "attempts ago"))
				}
			},
			"replace a worker": func(t *rapid.T) {
				seat := anySeat(t)
				l.checkKill(t, *seat)
				*seat = slices.Max(seats) + 1
			},
		})

		// Once the faults stop, one worker is enough.
		for range l.units {
			l.checkOffer(t, seats[0])
		}
		for attempt := range l.entries {
			l.checkFinish(t, attempt+1)
		}
		if l.checkWinners(t); !l.complete() {
			t.Fatal("the stage does not end")
		}
	})
}
