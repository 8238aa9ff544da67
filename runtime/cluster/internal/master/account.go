package master

import "slices"

// Usage is what an attempt did.
type Usage struct {
	Tasks         int64   `json:"tasks"`
	Seconds       float64 `json:"task_seconds"`
	ReceivedBytes int64   `json:"received_bytes"`

	// These are a leg's, without its start and its checkpoint.
	Rounds       int     `json:"rounds,omitempty"`
	RoundSeconds float64 `json:"round_seconds,omitempty"`
	RoundBytes   int64   `json:"round_bytes,omitempty"`
	// Partitions is how many it held, and Resident says that it had them already.
	Partitions int  `json:"partitions,omitempty"`
	Resident   bool `json:"resident,omitempty"`
}

// An Account is for --stats. It counts only attempts that ended well.
type Account struct {
	Workers []Worker `json:"workers,omitempty"`

	Lost        int `json:"workers_lost"`
	Reruns      int `json:"rerun_tasks"`
	Backups     int `json:"backup_tasks"`
	BackupWins  int `json:"backup_wins"`
	Hits        int `json:"locality_hits"`
	Misses      int `json:"locality_misses"`
	Checkpoints int `json:"checkpoints"`
	Rollbacks   int `json:"rollbacks"`

	Rounds       int     `json:"rounds"`
	RoundSeconds float64 `json:"round_seconds"`
	RoundBytes   int64   `json:"round_bytes"`

	Across Across `json:"across,omitzero"`
}

// A Worker is one's part in the work.
type Worker struct {
	Name string `json:"name"`
	// Share is of all workers' Seconds.
	Share         float64 `json:"share"`
	Tasks         int64   `json:"tasks"`
	Seconds       float64 `json:"task_seconds"`
	ReceivedBytes int64   `json:"received_bytes"`
	Partitions    int     `json:"partitions"`
}

func (a *Account) worker(name string) *Worker {
	at := slices.IndexFunc(a.Workers, func(w Worker) bool { return w.Name == name })
	if at < 0 {
		at, a.Workers = len(a.Workers), append(a.Workers, Worker{Name: name})
	}
	return &a.Workers[at]
}

func (a *Account) add(name string, u Usage) {
	w := a.worker(name)
	w.Tasks, w.Seconds, w.ReceivedBytes = w.Tasks+u.Tasks, w.Seconds+u.Seconds, w.ReceivedBytes+u.ReceivedBytes
	if u.Partitions > 0 {
		w.Partitions = u.Partitions
	}
	var all float64
	for _, w := range a.Workers {
		all += w.Seconds
	}
	for i := 0; i < len(a.Workers) && all > 0; i++ {
		a.Workers[i].Share = a.Workers[i].Seconds / all
	}
}

// addLeg takes the members' usage, the leader's first.
func (a *Account) addLeg(usage []Usage, restored bool) {
	a.Rounds, a.RoundSeconds = a.Rounds+usage[0].Rounds, a.RoundSeconds+usage[0].RoundSeconds
	for _, u := range usage {
		if a.RoundBytes += u.RoundBytes; u.Resident {
			a.Hits += u.Partitions
		} else if restored {
			a.Misses += u.Partitions
		}
	}
}
