//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// A trial is one command, on one machine and then on a cluster in one or more ways.
type trial struct {
	Name string `json:"name"`
	// Args is the command, its input, and flags.
	Args     []string   `json:"args"`
	Alone    []jobRun   `json:"one_machine"`
	Clusters []*setting `json:"clusters"`
}

// A setting is one way to run a trial on a cluster.
type setting struct {
	Name  string   `json:"name"`
	Flags []string `json:"flags,omitempty"`
	Runs  []jobRun `json:"runs"`

	workers []host
	// fault, unless nil, befalls the first worker as the job is submitted, and is ended after the job.
	fault func(*worker) (end func())
	// check, unless nil, refuses a run that did not go as the setting means it to.
	check func(jobRun) error
}

// A jobRun is one run of a command, with the figures from --stats. On a cluster, its cost is the submitter's.
type jobRun struct {
	cost
	Nodes        int     `json:"nodes,omitempty"`
	Rounds       int     `json:"rounds,omitempty"`
	SolveSeconds float64 `json:"solve_seconds,omitempty"`

	Cluster     clusterAccount `json:"cluster,omitzero"`
	Workers     []workerShare  `json:"workers,omitempty"`
	WorkerPeaks []int64        `json:"worker_peak_bytes,omitempty"`

	Plan   string             `json:"plan,omitempty"`
	Phases map[string]float64 `json:"phases,omitempty"`
	Links  []struct {
		Bytes int64 `json:"bytes"`
	} `json:"links,omitempty"`
}

type clusterAccount struct {
	Lost         int     `json:"workers_lost"`
	Backups      int     `json:"backup_tasks"`
	BackupWins   int     `json:"backup_wins"`
	Checkpoints  int     `json:"checkpoints"`
	Rollbacks    int     `json:"rollbacks"`
	Rounds       int     `json:"rounds"`
	RoundSeconds float64 `json:"round_seconds"`
	RoundBytes   int64   `json:"round_bytes"`
}

type workerShare struct {
	Partitions int `json:"partitions"`
}

// measureOnce asks for one machine's bytes from every cluster.
func (t *trial) measureOnce(ctx context.Context, r *rig) error {
	if _, err := warm(t.Args[1]); err != nil {
		return err
	}
	alone, want, err := r.runJob(ctx, slices.Concat([]string{r.rondo}, t.Args, []string{"--threads", strconv.Itoa(r.threads)}))
	if err != nil {
		return err
	}
	t.Alone = append(t.Alone, alone)
	for _, s := range t.Clusters {
		run, got, err := r.runOnCluster(ctx, t.Args, s)
		if err == nil {
			err = s.record(run, got, want)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return nil
}

func (s *setting) record(run jobRun, got, want string) error {
	if got != want {
		return fmt.Errorf("the outputs differ:\n%s from one machine\n%s from the cluster", want, got)
	}
	if s.check != nil {
		if err := s.check(run); err != nil {
			return fmt.Errorf("%w: %+v, %+v", err, run.Cluster, run.Workers)
		}
	}
	s.Runs = append(s.Runs, run)
	return nil
}

func (r *rig) runOnCluster(ctx context.Context, args []string, s *setting) (run jobRun, output string, err error) {
	var workers []*worker
	defer func() {
		for _, w := range workers {
			run.WorkerPeaks = append(run.WorkerPeaks, w.stop())
			if err != nil {
				err = fmt.Errorf("%w\n%s", err, w.said())
			}
		}
	}()
	for _, h := range s.workers {
		w, err := r.startWorker(ctx, h)
		if err != nil {
			return run, "", err
		}
		workers = append(workers, w)
	}
	if s.fault != nil {
		defer s.fault(workers[0])()
	}
	return r.runJob(ctx, r.commandOn(r.submitter, slices.Concat(args, s.Flags)...))
}

// runJob returns a digest of the output.
func (w *workspace) runJob(ctx context.Context, command []string) (run jobRun, output string, err error) {
	path := filepath.Join(w.scratch, "stats.json")
	defer os.Remove(path) // this run's figures must not pass for the next one's
	run.cost, output, err = runAndRead(ctx, w.scratch, append(command, "--stats", path), digest)
	if err != nil {
		return run, "", err
	}
	stats, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(stats, &run)
	}
	return run, output, err
}
