package iterate

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/rondo/rondo/runtime"
)

// A panicError keeps its stack out of its text, so that a skipped one takes a line.
type panicError struct {
	cause any
	stack []byte
}

func (p *panicError) Error() string { return fmt.Sprint("panic: ", p.cause) }
func (p *panicError) Unwrap() error { return runtime.ErrPanic }

func protect(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &panicError{cause, debug.Stack()}
		}
	}()
	return call()
}

// withStack adds a panic's stack to its error, once.
func withStack(err error) error {
	if p, ok := errors.AsType[*panicError](err); ok && p.stack != nil {
		err, p.stack = fmt.Errorf("%w\n%s", err, p.stack), nil
	}
	return err
}
