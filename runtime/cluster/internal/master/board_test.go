package master

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// A table has a board, and what the workflow keeps beside it.
type table struct {
	*board
	now    time.Time
	gone   map[int]bool
	unitOf []int // by attempt, less one
}

// newTable gives each unit two tasks.
func newTable(shuffles bool, holders ...int) *table {
	plan := &Plan{Holders: holders, Shuffles: shuffles}
	for i := range len(holders) + 1 {
		plan.Bounds = append(plan.Bounds, 2*i)
	}
	return &table{board: newBoard(plan), gone: map[int]bool{}}
}

func (t *table) alive(seat int) bool { return seat != 0 && !t.gone[seat] }

// offer starts the unit that suits a seat best, or else a backup that is due. It returns -1 for none.
func (t *table) offer(seat int) (unit int, backup bool) {
	unit = -1
	for wanted := heldHere; wanted < preferences && unit < 0; wanted++ {
		unit = t.pick(seat, wanted, t.alive)
	}
	if backup = unit < 0; backup {
		var from time.Time
		if unit, from = t.straggler(seat); unit < 0 || from.After(t.now) {
			return -1, false
		}
	}
	t.unitOf = append(t.unitOf, unit)
	t.units[unit].running = append(t.units[unit].running, try{len(t.unitOf), seat, t.now})
	return unit, backup
}

// kill returns how many finished tasks are lost.
func (t *table) kill(seat int) int {
	t.gone[seat] = true
	for unit, u := range t.units {
		for _, at := range slices.Clone(u.running) {
			if at.seat == seat {
				t.lose(unit, at.attempt)
			}
		}
	}
	return t.forget(t.alive)
}

// do carries out a line of a script. Attempts are numbered from 1 as they start.
func (t *table) do(verb string, n int) string {
	switch verb {
	case "offer":
		unit, backup := t.offer(n)
		if unit < 0 {
			return "nothing"
		} else if backup {
			return fmt.Sprint("backup of unit ", unit)
		}
		return fmt.Sprint("unit ", unit)
	case "finish", "fail":
		won, backup := t.finish(t.unitOf[n-1], n, verb == "fail", t.now)
		return map[[2]bool]string{{false, false}: "ignored", {true, false}: "wins", {true, true}: "backup wins"}[[2]bool{won, backup}]
	case "kill":
		return fmt.Sprint(t.kill(n), " tasks lost")
	case "wait":
		t.now = t.now.Add(time.Duration(n) * time.Millisecond)
		return ""
	case "settle":
		if !t.complete() {
			return "not yet"
		}
		attempts, seats := t.winners()
		return fmt.Sprint("attempts ", attempts, " on ", seats)
	}
	return "no such verb"
}

func TestBoardScripts(t *testing.T) {
	for name, c := range map[string]struct {
		*table
		script string
	}{
		"a seat prefers its own input, and then what no one has": {newTable(false, 2, 0, 1, 3), `
			kill 3: 0 tasks lost
			offer 1: unit 2
			offer 1: unit 1
			offer 1: unit 3
			offer 1: unit 0
			offer 2: nothing`},
		"a dead worker's late answer is stale": {newTable(false, 0), `
			offer 1: unit 0
			kill 1: 0 tasks lost
			offer 2: unit 0
			finish 1: ignored
			settle: not yet
			finish 2: wins
			finish 2: ignored
			settle: attempts [2] on [2]`},
		"map output dies with its worker": {newTable(true, 0, 0), `
			offer 1: unit 0
			offer 2: unit 1
			finish 1: wins
			finish 2: wins
			kill 1: 2 tasks lost
			settle: not yet
			offer 2: unit 0
			finish 3: wins
			settle: attempts [3 2] on [2 2]`},
		"a finished reduce stands": {newTable(false, 0), `
			offer 1: unit 0
			finish 1: wins
			kill 1: 0 tasks lost
			offer 2: nothing
			settle: attempts [1] on [1]`},
		"a straggler gets one backup, elsewhere, at one and a half times the median": {newTable(false, 0, 0), `
			offer 1: unit 0
			offer 2: unit 1
			wait 2000
			offer 3: nothing
			finish 2: wins
			wait 999
			offer 2: nothing
			wait 1
			offer 1: nothing
			offer 2: backup of unit 0
			offer 3: nothing
			finish 3: backup wins
			finish 1: ignored
			settle: attempts [3 2] on [2 2]`},
		"short tasks wait half a second, and the first attempt may still win": {newTable(false, 0, 0), `
			offer 1: unit 0
			offer 2: unit 1
			finish 2: wins
			wait 499
			offer 2: nothing
			wait 1
			offer 2: backup of unit 0
			finish 1: wins
			finish 3: ignored`},
		"the error is the earliest unit's, as on one machine": {newTable(true, 0, 0, 0, 0), `
			offer 1: unit 0
			offer 1: unit 1
			offer 2: unit 2
			fail 3: wins
			offer 2: nothing
			finish 1: wins
			settle: not yet
			fail 2: wins
			settle: attempts [1 2] on [1 1]`},
	} {
		t.Run(name, func(t *testing.T) {
			for i, line := range strings.Split(strings.TrimSpace(c.script), "\n") {
				order, want, _ := strings.Cut(line, ": ")
				var verb string
				var n int
				_, _ = fmt.Sscan(order, &verb, &n) // not every verb has a number
				if got := c.do(verb, n); got != want {
					t.Fatalf("line %d, %s: got %q, want %q", i+1, strings.TrimSpace(order), got, want)
				}
			}
		})
	}
}
