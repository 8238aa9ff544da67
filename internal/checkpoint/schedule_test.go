package checkpoint_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

var schedules = flag.Int("schedules", 96, "how many seeded schedules of faults to run")

// An attempt is one process's try at a program.
type attempt struct {
	every     checkpoint.Interval
	threads   int
	memory    int64
	temp      runtime.Storage
	stopAfter int // interrupts at the end of this many rounds, with those of Setup
}

var eachRound, seldom = attempt{every: checkpoint.Interval{Rounds: 1}}, checkpoint.Interval{Rounds: 1 << 30}

type ending struct {
	result   []any // with each job's rounds and counters
	err      error
	account  checkpoint.Account
	warnings []string
	rounds   []int // as they were reported
}

type recorder struct {
	runtime.Local
	*ending
}

func (r recorder) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	outcome, err := r.Local.Execute(ctx, job)
	delete(outcome.Counters, "spilled_bytes")
	r.result = append(r.result, outcome.Rounds, outcome.Counters)
	return outcome, err
}

// run keeps no checkpoints if the disk is nil.
func (a attempt) run(t testing.TB, p program, d *disk) (e ending) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	local := iterate.Local{Threads: a.threads, Memory: a.memory, Temp: a.temp, SkipBad: 1, Skipped: func(error) {}, Observe: func(event runtime.Event) {
		if event.Stage == "" {
			if e.rounds = append(e.rounds, event.Round); len(e.rounds) == a.stopAfter {
				cancel()
			}
		}
	}}
	if d != nil {
		keeper, err := checkpoint.New(d, checkpoint.Options{Name: "ck", Every: a.every, Warn: func(text string) { e.warnings = append(e.warnings, text) }})
		if err != nil {
			return ending{err: err}
		}
		defer func() { e.account = keeper.Account() }()
		local.Checkpoints = (*runtime.Checkpoints)(keeper)
	}
	result, err := p(ctx, recorder{local, &e})
	e.result, e.err = append(e.result, result), err
	return e
}

func plain(t testing.TB, p program) ending {
	e := attempt{}.run(t, p, nil)
	must(t, e.err)
	return e
}

func (e ending) mustEqual(t testing.TB, want ending, story any) {
	t.Helper()
	if e.err != nil || !reflect.DeepEqual(e.result, want.result) {
		t.Fatalf("%v: the result differs from a plain run's (%v)", story, e.err)
	}
}

func (e ending) metDamage() bool {
	return slices.ContainsFunc(e.warnings, func(text string) bool { return strings.Contains(text, "damaged") })
}

// lastSaved is the last place on a disk, as its name gives it.
func lastSaved(names []string) (last []int) {
	last = []int{0, 0}
	for _, name := range names {
		at := []int{0, 0}
		if _, err := fmt.Sscanf(name, "rondo-job%d-round%d.checkpoint\n", &at[0], &at[1]); err == nil && slices.Compare(at, last) > 0 {
			last = at
		}
	}
	return last
}

// try makes an attempt, and checks all that must hold whether or not it meets a fault.
func try(t *testing.T, a attempt, p program, d *disk, want ending, story any) ending {
	t.Helper()
	before := lastSaved(d.names())
	e := a.run(t, p, d)
	switch {
	case e.err == nil:
		e.mustEqual(t, want, story)
	case d.struck() && errors.Is(e.err, errFault), a.stopAfter > 0 && errors.Is(e.err, context.Canceled):
	default:
		t.Fatalf("%v: %v", story, e.err)
	}
	if e.metDamage() {
		t.Fatalf("%v: a commit was not atomic: %q", story, e.warnings)
	}
	if e.err == nil && e.account.ResumedFrom != before[1] {
		t.Fatalf("%v: resumed from round %d, not %d", story, e.account.ResumedFrom, before[1])
	}
	d.restart()
	if after := lastSaved(d.names()); e.account.Written > 0 && before[0] <= 1 && after[0] <= 1 && after[1] < e.account.Latest {
		t.Fatalf("%v: round %d was committed, but the disk has %q", story, e.account.Latest, d.names())
	}
	return e
}

func TestEachCallToTheDiskMayFailOrBeTheLast(t *testing.T) {
	for _, k := range kindsOf(t, tiny) {
		t.Run(k.name, func(t *testing.T) {
			want, d := plain(t, k.run), newDisk(0)
			every := attempt{every: checkpoint.Interval{Rounds: 1 + len(want.rounds)/5}, threads: 1}
			every.run(t, k.run, d).mustEqual(t, want, "no fault")
			for call := range d.calls {
				for fault := range faults {
					story := fmt.Sprintf("fault %d at call %d", fault, call+1)
					d := newDisk(uint64(call))
					d.faultAt, d.fault = call+1, fault
					if e := try(t, every, k.run, d, want, story); e.err == nil && e.warnings == nil {
						t.Fatalf("%s went unreported", story)
					}
					must(t, try(t, every, k.run, d, want, story).err)
					if names := strings.Join(d.names(), " "); strings.Contains(names, "partial") {
						t.Fatalf("%s left %s", story, names)
					}
				}
			}
		})
	}
}

func TestSeededSchedulesOfFaultsEndInTheSameBytes(t *testing.T) {
	kinds := slices.Concat(kindsOf(t, tiny), kindsOf(t, wide))
	var wants []ending
	for _, k := range kinds {
		wants = append(wants, plain(t, k.run))
	}
	var attempts, failed, resumed, damaged int
	for seed := range *schedules {
		k, want := kinds[seed%len(kinds)], wants[seed%len(kinds)]
		d := newDisk(uint64(seed))
		random := rand.New(rand.NewPCG(uint64(seed), 4))
		for left := 1 + random.IntN(3); left >= 0; left-- {
			a := attempt{every: checkpoint.Interval{Rounds: 1 + random.IntN(1+len(want.rounds)/4)}, threads: 1 + random.IntN(3), memory: int64(random.IntN(2)) * 12 << 20}
			if left > 0 && random.IntN(3) == 0 {
				a.stopAfter = 1 + random.IntN(len(want.rounds))
			}
			if left > 0 && (a.stopAfter == 0 || random.IntN(3) == 0) {
				d.faultAt, d.fault = 1+random.IntN(40), fault(random.IntN(int(faults)))
			}
			story := fmt.Sprintf("schedule %d, of %s, with %d attempts to come", seed, k.name, left)
			var e ending
			if names := d.names(); left == 0 && len(names) > 0 && random.IntN(4) == 0 {
				f := d.files[names[random.IntN(len(names))]]
				f.bytes = f.bytes[:random.IntN(len(f.bytes)+1)]
				e = a.run(t, k.run, d)
				e.mustEqual(t, want, story)
			} else {
				e = try(t, a, k.run, d, want, story)
			}
			attempts++
			failed, resumed, damaged = failed+one(e.err != nil), resumed+one(e.account.ResumedFrom > 0), damaged+one(e.metDamage())
		}
	}
	t.Logf("%d schedules had %d attempts: %d were stopped, %d resumed, and %d met damage", *schedules, attempts, failed, resumed, damaged)
	if min(failed, resumed) < *schedules/4 {
		t.Error("too few faults struck")
	}
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

func TestAJobMayBeInterruptedAfterEveryRound(t *testing.T) {
	for _, k := range append(kindsOf(t, wide), leaping(t)) {
		t.Run(k.name, func(t *testing.T) {
			want, d := plain(t, k.run), newDisk(0)
			e, done := attempt{every: seldom, stopAfter: 2}.run(t, k.run, d), 1
			for ; e.err != nil && done < len(want.rounds); done++ {
				if !errors.Is(e.err, context.Canceled) || e.account.Written != 1 {
					t.Fatalf("got %v, with %d checkpoints", e.err, e.account.Written)
				}
				// Each job reports round 0 and the round that it resumes from.
				e = attempt{every: seldom, threads: 1 + done%2, stopAfter: 2*lastSaved(d.names())[0] + 1}.run(t, k.run, d)
				if e.rounds[len(e.rounds)-1] == 0 { // that was the next job's Setup
					e = attempt{every: seldom, stopAfter: len(e.rounds) + 1}.run(t, k.run, d)
				}
			}
			e.mustEqual(t, want, "at last")

			before := d.contents()
			again := eachRound.run(t, k.run, d)
			again.mustEqual(t, want, "again")
			if jobs := lastSaved(d.names())[0]; len(again.rounds) != 2*jobs || len(before) > 2*jobs || !reflect.DeepEqual(before, d.contents()) {
				t.Errorf("a finished run reported the rounds %v, and left %q", again.rounds, d.names())
			}
		})
	}
}

type countedTemp struct{ files *atomic.Int64 }

func (c countedTemp) CreateTemp() (runtime.TempFile, error) {
	c.files.Add(1)
	return runtime.Folder("").CreateTemp()
}

// These programs' types have no padding, whose bytes may be anything.
func TestWhatIsSavedDoesNotDependOnThreadsOrMemory(t *testing.T) {
	g := webOf(t, wide, 1)
	type part = iterate.Part[uint32, uint32, struct{}, struct{}]
	mailing := iterate.PartProgram[uint32, uint32, struct{}, struct{}]{Lists: graph.OutLists, Step: func(p *part) {
		for i, message := range p.Mail() {
			p.Values[i] = p.Values[i]*31 + message
		}
		for i := range len(p.Values) * one(p.Round < 3) {
			for n := range uint32(10) {
				p.Send(p.Values[i]+uint32(i)+n, p.Out(i)...)
			}
		}
	}}
	mail := func(ctx context.Context, on iterate.Executor) (any, error) { return mailing.Run(ctx, g, on) }
	for memory, p := range map[int64]program{3 << 20: mail, runtime.LeastMemory: gossip(25_000, 7)} {
		a, b, temp := newDisk(0), newDisk(0), countedTemp{new(atomic.Int64)}
		attempt{every: seldom, stopAfter: 2, threads: 3}.run(t, p, a)
		attempt{every: seldom, stopAfter: 2, threads: 1, memory: memory, temp: temp}.run(t, p, b)
		if len(a.files) != 1 || !reflect.DeepEqual(a.contents(), b.contents()) {
			t.Errorf("%q and %q differ", a.names(), b.names())
		}
		saving := temp.files.Swap(0)
		e := attempt{every: seldom, memory: memory, temp: temp}.run(t, p, a)
		if e.mustEqual(t, plain(t, p), memory); saving == 0 || temp.files.Load() == 0 || e.account.ResumedFrom != 1 {
			t.Errorf("nothing spilled within %d bytes, or there was no resume", memory)
		}
	}
}
