package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/health"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// A station is a worker. It takes one job at a time, and runs this same program for it as a child
// process. So a job's crash, leak or global state never outlasts the job.
type station struct {
	Config
	// Name defaults to the machine's, and the process id.
	Name string
	// Listen is the HOST or HOST:PORT for peers, who call it by Advertise if that is set.
	Listen, Advertise string
	Security          peer.Security
	// Health is the HOST:PORT of /healthz, /readyz and /metrics.
	Health string
	// Threads and Memory, unless 0, are the most that a job gets.
	Threads int
	Memory  int64
	// Temp is the folder for temporary files, and "" is the system's.
	Temp string

	// Site, unless empty, makes it take only jobs over sites. With ServeOnly it then computes
	// nothing, and Offers, unless nil, has the only folders outside its store that a job may read.
	Site      string
	ServeOnly bool
	Offers    []string
}

// Check refuses an address that the worker's security does not allow.
func (w station) Check() error { return w.Security.Check(w.Listen) }

// A supervisor is a station at work.
type supervisor struct {
	station
	server
	build build
	log   *slog.Logger
	// draining ends when the worker is to leave.
	draining context.Context
	drain    context.CancelCauseFunc

	mu sync.Mutex
	// past sums the pulses of the seats that it has left.
	past, now master.Pulse
	jobs      int64
}

// Run serves until ctx ends, and then until it has handed over its work.
func (w station) Run(ctx context.Context, log *slog.Logger) (err error) {
	host, _ := os.Hostname()
	w.Name = cmp.Or(w.Name, fmt.Sprintf("%s-%d", host, os.Getpid()))
	s := &supervisor{station: w, log: log}
	s.draining, s.drain = context.WithCancelCause(ctx)
	defer s.drain(nil)
	if err := s.prepare(ctx); err != nil {
		return err
	}
	defer s.Close()
	probes, err := health.Serve(w.Health, s.state)
	if err != nil {
		return err
	}
	defer probes.Close()
	if err := s.awaitServer(ctx); err != nil || ctx.Err() != nil {
		return err
	}

	seats, others := s.pollers()
	for _, poller := range append(others, seats) {
		if err := poller.Start(); err != nil {
			return s.explain(err)
		}
	}
	log.Info("ready", "worker", w.Name, "build", s.build.id, "cluster", w.Address, "store", s.Store, "health", "http://"+probes.Address())
	<-s.draining.Done()
	log.Info("draining")
	seats.Stop()
	var stopping sync.WaitGroup
	for _, poller := range others {
		stopping.Go(poller.Stop)
	}
	if stopping.Wait(); ctx.Err() != nil {
		return nil
	}
	return context.Cause(s.draining)
}

// prepare finds now what would make each job fail.
func (s *supervisor) prepare(ctx context.Context) error {
	store, err := blobs.Open(ctx, s.Store, blobs.Options{})
	if err != nil {
		return err
	}
	defer store.Close()
	s.Store = store.String()
	if err := store.Probe(ctx); errors.Is(err, blobs.ErrURL) {
		return err
	} else if err != nil && ctx.Err() == nil {
		s.log.Warn("the store cannot be used at present", "error", err.Error())
	}
	node, err := peer.Listen(s.Listen, s.Advertise, s.Security, s.Name, nil)
	if err != nil {
		return err
	}
	node.Close()
	if s.build, err = thisBuild(); err == nil {
		s.server, err = s.connect(s.identity(s.build.id))
	}
	return err
}

// awaitServer lets a worker start before its server does, but not with a wrong key or namespace.
func (s *supervisor) awaitServer(ctx context.Context) error {
	for told := false; ; told = true {
		err := s.check(ctx)
		if err == nil || ctx.Err() != nil {
			return nil
		}
		_, unknown := errors.AsType[*serviceerror.NamespaceNotFound](err)
		if _, denied := errors.AsType[*serviceerror.PermissionDenied](err); denied || unknown && s.namespace != "default" {
			return err // a new server has no default namespace for a moment
		}
		if !told {
			s.log.Warn("waiting for the server", "error", err.Error())
		}
		pause(ctx, master.BeatEvery)
	}
}

func (s *supervisor) pollers() (seats worker.Worker, others []worker.Worker) {
	nameBuild(s.build.id)
	queue, fatal := master.Queue(s.build.id), func(err error) { s.drain(s.explain(err)) }
	seats = worker.New(s.Client, master.SeatsQueue(queue, s.Site), worker.Options{
		DisableWorkflowWorker: true, MaxConcurrentActivityExecutionSize: 1, MaxConcurrentActivityTaskPollers: 1,
		WorkerStopTimeout: 365 * 24 * time.Hour, OnFatalError: fatal,
	})
	seats.RegisterActivityWithOptions(s.serve, activity.RegisterOptions{Name: master.Serve})

	// A busy machine is no deadlock, and another worker takes over soon from one that has died.
	masters := worker.New(s.Client, queue, worker.Options{
		LocalActivityWorkerOnly: true, DeadlockDetectionTimeout: time.Minute, StickyScheduleToStartTimeout: time.Second, OnFatalError: fatal,
	})
	masters.RegisterWorkflowWithOptions(master.Run, workflow.RegisterOptions{Name: master.Workflow})

	waiting := worker.New(s.Client, lobby, worker.Options{DisableWorkflowWorker: true, MaxConcurrentActivityTaskPollers: 1})
	waiting.RegisterActivityWithOptions(func() error { return nil }, activity.RegisterOptions{Name: lobby})
	return seats, []worker.Worker{masters, waiting}
}

func (s *supervisor) state() health.State {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	connected := s.check(ctx) == nil
	s.mu.Lock()
	defer s.mu.Unlock()
	all := sum(s.past, s.now)
	return health.State{
		Connected: connected, Draining: s.draining.Err() != nil, Busy: s.now.Seat != 0, Build: s.build.id, Jobs: s.jobs,
		Tasks: all.Tasks, Rounds: all.Rounds, SentBytes: all.SentBytes, ReceivedBytes: all.ReceivedBytes, BusySeconds: all.BusySeconds,
	}
}

func sum(a, b master.Pulse) master.Pulse {
	return master.Pulse{
		Tasks: a.Tasks + b.Tasks, Rounds: a.Rounds + b.Rounds, BusySeconds: a.BusySeconds + b.BusySeconds,
		SentBytes: a.SentBytes + b.SentBytes, ReceivedBytes: a.ReceivedBytes + b.ReceivedBytes,
	}
}
