package cluster

import (
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	goruntime "runtime"
	"syscall"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"

	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
	"github.com/rondo/rondo/runtime/cluster/internal/replica"
)

// HostIfChild returns at once, unless a worker has started this process. Then it
// runs the program, which returns its exit code, for as long as the job has use for it.
func (forApp) HostIfChild(program replica.Program, choose layout.Chooser) {
	if os.Getenv(childMark) == "" {
		return
	}
	os.Unsetenv(childMark)
	// A terminal sends these to the whole group, and the worker drains first.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	stdin, stdout, stderr := os.Stdin, os.Stdout, os.Stderr
	var orders childOrders
	exit := func(err error) {
		if os.RemoveAll(orders.Scratch); err == nil {
			os.Exit(0)
		}
		fmt.Fprintln(stderr, printable.Lines(err.Error()))
		os.Exit(1)
	}
	if err := gob.NewDecoder(stdin).Decode(&orders); err != nil {
		exit(fmt.Errorf("%s is only for workers to set: %w", childMark, err))
	}
	pulse, err := orders.start(program, choose, exit)
	if err != nil {
		exit(err)
	}
	orphaned, orphan := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, stdin) // any end will do
		orphan()
	}()
	fmt.Fprintln(stdout)
	for pulses := json.NewEncoder(stdout); pulses.Encode(pulse()) == nil && orphaned.Err() == nil; {
		pause(orphaned, master.BeatEvery/2)
	}
	exit(nil)
}

// start gives exit any failure of the store, which the program must not take for a fault of its input.
func (o childOrders) start(program replica.Program, choose layout.Chooser, exit func(error)) (pulse func() master.Pulse, _ error) {
	w, request := o.Worker, o.Request
	store, err := blobs.Open(context.Background(), w.Store, blobs.Options{Patience: storePatience(o.Timeout), Failed: exit})
	if err != nil {
		return nil, err
	}
	request.Threads, request.Memory = leastOf(request.Threads, cmp.Or(w.Threads, goruntime.GOMAXPROCS(0))), leastOf(request.Memory, w.Memory)
	const slotBytes = 48 << 20
	slots := leastOf(request.Threads, int((request.Memory+slotBytes-1)/slotBytes))
	if w.ServeOnly {
		slots = 0
	}
	server, err := w.connect(w.identity(o.Build))
	if err != nil {
		return nil, err
	}
	host, err := replica.Start(replica.Setup{
		Dir: jobdir.Dir{Store: store, ID: o.Job}, Request: request, Program: program,
		Seat: o.Seat, Slots: slots, Scratch: o.Scratch, Temp: w.Temp, Timeout: o.Timeout, Offers: w.Offers, Choose: choose,
		Roster: func(ctx context.Context) (members []master.Member, err error) {
			err = server.query(ctx, o.Job, master.RosterQuery, &members)
			return members, err
		},
		GiveUp: func(cause error) {
			_ = server.SignalWorkflow(context.Background(), o.Job, "", master.GiveUp, cause.Error()) // or else the exit counts as a failure
			exit(cause)
		},
	}, func(h peer.Handler) (*peer.Node, error) {
		return peer.Listen(w.Listen, w.Advertise, w.Security, o.Build+"/"+o.Job, h)
	})
	if err != nil {
		return nil, err
	}

	nameBuild(o.Build)
	orders := worker.New(server.Client, master.SeatQueue(o.Job, o.Seat), worker.Options{
		DisableWorkflowWorker: true, MaxConcurrentActivityExecutionSize: 4*slots + 16, OnFatalError: exit,
	})
	for name, carryOut := range host.Activities {
		orders.RegisterActivityWithOptions(func(ctx context.Context, order master.Order) (master.Reply, error) {
			ctx, stop := master.Beat(ctx, server.Client, nil)
			defer stop()
			return carryOut(ctx, order)
		}, activity.RegisterOptions{Name: name})
	}
	return host.Pulse, server.explain(orders.Start())
}

// leastOf takes 0 for no limit.
func leastOf[T int | int64](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }
