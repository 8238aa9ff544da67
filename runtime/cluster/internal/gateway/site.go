package gateway

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/layout"
)

// A Site is another one.
type Site struct {
	Name string
	// Ask opens the answer of one of its workers. Failures counts those in a row, so that it can try another.
	Ask func(ctx context.Context, r Request, failures int) (io.ReadCloser, error)
	// Lost is told that none has answered for too long, before the error is returned.
	Lost func(error)
}

// A transfer reads the bytes of a request, and goes on from where it was if a worker fails.
type transfer struct {
	*Site
	ctx context.Context
	// left is what is still to come.
	left Request
	// name is the user's for it.
	name   string
	body   io.ReadCloser
	answer answer
}

// persist leaves an open body, and then tries a step on it.
func (t *transfer) persist(step func() error) error {
	for failures, began := 0, time.Now(); ; failures++ {
		refusal, err := t.open(failures)
		if refusal != nil {
			t.close()
			return refusal
		} else if err == nil {
			err = step()
		}
		if err == nil {
			return nil
		}
		if t.close(); t.ctx.Err() == nil && failures > 0 && time.Since(began) > layout.Patience {
			t.Lost(err)
			return err
		}
		select {
		case <-t.ctx.Done():
			return t.ctx.Err()
		case <-time.After(min(time.Duration(failures)*100*time.Millisecond, time.Second)):
		}
	}
}

// begin waits for the answer.
func (t *transfer) begin() error { return t.persist(func() error { return nil }) }

func (t *transfer) open(failures int) (refusal, err error) {
	if t.body != nil {
		return nil, nil
	}
	if t.body, err = t.Ask(t.ctx, t.left, failures); err != nil {
		return nil, err
	}
	// The answer ends a frame, and so its reader takes nothing that follows.
	in := checkpoint.NewReader(t.body)
	var a answer
	if encoded := in.Bytes(nil); in.Err() != nil {
		return nil, in.Err()
	} else if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&a); err != nil {
		return nil, err
	}
	if t.answer = a; a.Absent {
		return &fs.PathError{Op: "open", Path: t.name, Err: syscall.ENOENT}, nil
	} else if a.Error != "" {
		return fmt.Errorf("%s in the site %s: %w", t.name, t.Name, errors.New(a.Error)), nil
	}
	return nil, nil
}

func (t *transfer) Read(p []byte) (n int, _ error) {
	if t.left.Length == 0 {
		return 0, io.EOF
	}
	err := t.persist(func() (err error) {
		n, err = t.body.Read(p[:min(int64(len(p)), t.left.Length)])
		if n > 0 {
			return nil
		}
		return err
	})
	if t.left.Offset, t.left.Length = t.left.Offset+int64(n), t.left.Length-int64(n); t.left.Length == 0 {
		t.close()
	}
	return n, err
}

func (t *transfer) close() {
	if t != nil && t.body != nil {
		t.body.Close()
		t.body = nil
	}
}

// Rate measures the bytes a second that come from the site, with ever longer streams of noise.
// Together they stay small beside the bytes that are at stake.
func (s *Site) Rate(ctx context.Context, stake int64) (float64, error) {
	const enough = 60 * time.Millisecond
	mostBytes := min(stake/128, 2<<20)
	for size := int64(32 << 10); ; size *= 2 {
		t := &transfer{Site: s, ctx: ctx, left: Request{Length: size}}
		err := t.begin()
		began := time.Now()
		_, copying := io.Copy(io.Discard, t)
		if took := time.Since(began); cmp.Or(err, copying) != nil || took >= enough || size >= mostBytes {
			return float64(size) / took.Seconds(), cmp.Or(err, copying)
		}
	}
}
