package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/crawl/internal/captured"
)

// A watch turns into errors what Pebble would end the process for, or retry for ever.
type watch struct {
	// failed ends with any failure to write, and stuck with one that Pebble cannot go on from.
	failed, stuck context.Context
	fail, halt    context.CancelCauseFunc
	readOnly      bool
}

func newWatch(readOnly bool) *watch {
	w := &watch{readOnly: readOnly}
	w.stuck, w.halt = context.WithCancelCause(context.Background())
	w.failed, w.fail = context.WithCancelCause(w.stuck)
	return w
}

func (*watch) Infof(string, ...any)  {}
func (*watch) Errorf(string, ...any) {}

// Fatalf must not return.
func (w *watch) Fatalf(format string, args ...any) {
	w.halt(fmt.Errorf("the table cannot go on until this process has ended; all that was stored before is safe: %s", fmt.Sprintf(format, args...)))
	select {}
}

func (w *watch) listener() *pebble.EventListener {
	return &pebble.EventListener{
		BackgroundError: func(err error) { w.fail(fmt.Errorf("the table cannot be written until it is opened again: %w", err)) },
		DataCorruption:  func(pebble.DataCorruptionInfo) {}, // the read returns it
	}
}

// nameDamage adds the remedy to Pebble's account of it.
func nameDamage(err error) error {
	if !pebble.IsCorruptionError(err) && !errors.Is(err, captured.ErrDamaged) && !errors.Is(err, errBrokenRecord) {
		return err
	}
	detail, _, _ := strings.Cut(err.Error(), "\n")
	return fmt.Errorf("the table is damaged; restore it from a copy, or add its crawls to a new one (%s)", detail)
}

// await makes a call that writes, or waits for one that does.
func (w *watch) await(call func() error) error { return w.awaitUnless(w.failed, call) }

// awaitEnd is for a call that still works after a failure.
func (w *watch) awaitEnd(call func() error) error { return w.awaitUnless(w.stuck, call) }

// closeAll may need the lock that a Pebble that is stuck holds. One that only reads never is.
func (w *watch) closeAll(open []*pebble.Iterator) error {
	closeAll := func() (err error) {
		for _, at := range open {
			err = cmp.Or(err, at.Close())
		}
		return err
	}
	if w.readOnly {
		return closeAll()
	}
	return w.awaitEnd(closeAll)
}

func (w *watch) awaitUnless(broken context.Context, call func() error) error {
	if broken.Err() != nil {
		return context.Cause(broken)
	}
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				w.Fatalf("%v", fault)
			}
		}()
		done <- call()
	}()
	select {
	case err := <-done:
		return err
	case <-broken.Done():
		w.halt(context.Cause(broken)) // the call is still inside Pebble, which therefore cannot be closed
		return context.Cause(broken)
	}
}
