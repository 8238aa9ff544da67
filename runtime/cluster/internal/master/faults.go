package master

import (
	"maps"
	"time"
)

const (
	mostStrikes = 4
	// Strikes are forgiven once they are this old, and the job has got further.
	forgivenAfter = 10 * time.Minute
)

// Faults bound the retries. It does no I/O, and reads no clock.
type Faults struct {
	Strikes map[string]Strikes `json:",omitempty"`
	// Fruitless counts the losses since the job last got further. It is for a task
	// that takes down each machine that it runs on, which then comes back by another name.
	Fruitless int
	// Peak is the most members that there have been at once.
	Peak int
}

// Strikes are one worker's.
type Strikes struct {
	Count int
	Last  time.Time
}

// strike says whether to give up.
func (f *Faults) strike(worker string, now time.Time) bool {
	if f.Strikes == nil {
		f.Strikes = map[string]Strikes{}
	}
	f.Strikes[worker] = Strikes{f.Strikes[worker].Count + 1, now}
	f.Fruitless++
	return f.Strikes[worker].Count >= mostStrikes || f.Fruitless > mostStrikes*(f.Peak+1)
}

func (f *Faults) gotFurther(now time.Time) {
	f.Fruitless = 0
	maps.DeleteFunc(f.Strikes, func(_ string, s Strikes) bool { return now.Sub(s.Last) > forgivenAfter })
}
