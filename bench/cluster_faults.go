//go:build linux

package main

import (
	"errors"
	"fmt"
	"syscall"
	"time"
)

const (
	faultRounds, faultInterval = 60, 15
	// A slow worker runs for a tenth of the time, with pauses far below the worker timeout.
	slowRun, slowPause = 20 * time.Millisecond, 180 * time.Millisecond
)

// lossTrial has three workers, so that those who are left still fill two cores.
func lossTrial(store string) *trial {
	every := []string{fmt.Sprint("--checkpoint-every=", faultInterval)}
	sound := &setting{Name: "no fault", Flags: every, workers: plainWorkers(3), check: undisturbed}
	lose := func(name string, signal syscall.Signal) *setting {
		return &setting{Name: name, Flags: every, workers: sound.workers, check: rolledBack, fault: func(w *worker) func() {
			half := time.Duration(sound.Runs[len(sound.Runs)-1].Seconds / 2 * float64(time.Second))
			timer := time.AfterFunc(half, func() { w.signal(signal) })
			return func() { timer.Stop(); w.signal(syscall.SIGKILL) }
		}}
	}
	return &trial{
		Name:     fmt.Sprintf("%d plain rounds of %s on 3 workers", faultRounds, storeInput),
		Args:     []string{"pagerank", store, fmt.Sprint("--rounds=", faultRounds), topRanks},
		Clusters: []*setting{sound, lose("one is killed", syscall.SIGKILL), lose("one hangs", syscall.SIGSTOP)},
	}
}

func slowTrial(text string) *trial {
	slow := func(name string, flags ...string) *setting {
		return &setting{Name: name, Flags: flags, workers: plainWorkers(2), fault: slowDown, check: undisturbed}
	}
	return &trial{
		Name: "wordcount " + countInput, Args: []string{"wordcount", text},
		Clusters: []*setting{
			{Name: "no fault", workers: plainWorkers(2), check: undisturbed},
			slow("one is slow"), slow("one is slow, with --no-backups", "--no-backups"),
		},
	}
}

func slowDown(w *worker) (end func()) {
	return every(slowRun, func() {
		w.signal(syscall.SIGSTOP)
		time.Sleep(slowPause)
		w.signal(syscall.SIGCONT)
	})
}

func undisturbed(run jobRun) error {
	if len(run.Workers) == 0 || run.Cluster.Lost > 0 || run.Cluster.Rollbacks > 0 {
		return errors.New("the job had no worker, or lost one")
	}
	return nil
}

func rolledBack(run jobRun) error {
	if run.Cluster.Lost == 0 || run.Cluster.Rollbacks == 0 {
		return errors.New("the fault missed the loop")
	}
	return nil
}
