package blobs_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/testserver"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// operations has each use of a store, in an order that works. All but the first need the tree that it makes.
func operations(t *testing.T, s *blobs.Store, tree string) []func() error {
	ctx, local := t.Context(), writeTree(t, map[string]string{"a": "a"})
	return []func() error{
		func() error { return s.Upload(ctx, tree, local, nil) },
		func() error { return s.Put(ctx, tree+"/b", writing(noise(severalParts))) },
		func() error { _, err := s.Get(ctx, tree+"/a"); return err },
		func() error { _, err := s.Mount(map[string]string{"in": tree}).ReadDir(ctx, "in"); return err },
		func() error { return s.Copy(ctx, tree+"/c", tree+"/a") },
		func() error { return s.RemoveAll(ctx, tree) },
	}
}

// interrupt cuts a place off for a moment.
func (p place) interrupt() (wait func()) {
	p.cut()
	over := make(chan struct{})
	time.AfterFunc(100*time.Millisecond, func() {
		defer close(over)
		p.restore()
	})
	return func() { <-over }
}

func testShortOutages(t *testing.T, p place) {
	ctx, s := t.Context(), p.open(t, blobs.Options{Failed: func(err error) { t.Error(err) }})
	for _, operation := range operations(t, s, p.prefix+"tree") {
		wait := p.interrupt()
		err := operation()
		wait()
		check(t, err)
	}
	p.expect(t)

	want, wait := noise(2*severalParts), (func())(nil)
	check(t, s.Put(ctx, p.prefix+"large", func(w io.Writer) error {
		check(t, writing(want[:severalParts])(w))
		if wait == nil { // a retry starts again
			wait = p.interrupt()
		}
		return writing(want[severalParts:])(w)
	}))
	wait()
	file, err := s.Open(ctx, p.prefix+"large")
	check(t, err)
	defer file.Close()
	var got bytes.Buffer
	for range 3 {
		_, err := io.CopyN(&got, file, int64(len(want)/3))
		p.interrupt()()
		check(t, err)
	}
	if !bytes.Equal(got.Bytes(), want) {
		t.Error("what was read between the cuts differs from what was written")
	}
	p.expect(t, "large")
}

// failEverything expects each operation to give up, with an error that is reported and that names the store.
func failEverything(t *testing.T, p place, spoil func(), patience time.Duration, complaint string) {
	var reports atomic.Int64
	s := p.open(t, blobs.Options{Patience: patience, Failed: func(error) { reports.Add(1) }})
	spoil()
	for i, operation := range operations(t, s, p.prefix+"tree") {
		err := operation()
		if err == nil || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), s.String()) || !strings.Contains(err.Error(), complaint) ||
			strings.Contains(err.Error(), testserver.S3SecretKey) || reports.Swap(0) == 0 {
			t.Errorf("operation %d: got %v, want %s, and a report", i, err, complaint)
		}
	}
}

func testLongOutage(t *testing.T, p place) {
	patient := p.open(t, blobs.Options{Patience: time.Hour})
	failEverything(t, p, p.cut, 100*time.Millisecond, "has failed for 100ms")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := patient.Get(ctx, p.prefix+"a"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	p.restore()
	p.expect(t)
}

func testSilence(t *testing.T, p place) {
	failEverything(t, p, p.proxy.Freeze, 200*time.Millisecond, "does not answer")
}

func testRefusal(t *testing.T, p place) {
	p.storeURL += "&anonymous=true"
	failEverything(t, p, func() {}, time.Hour, "cannot use the store")
}

func testProbe(t *testing.T, p place) {
	check(t, p.open(t, blobs.Options{}).Probe(t.Context()))
	p.storeURL = strings.Replace(p.storeURL, testserver.Bucket, "absent", 1)
	absent := p.open(t, blobs.Options{})
	if err := absent.Probe(t.Context()); !errors.Is(err, blobs.ErrURL) || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("got %v", err)
	}
	p.cut()
	if err := absent.Probe(t.Context()); err == nil || errors.Is(err, blobs.ErrURL) {
		t.Errorf("in an outage, got %v", err)
	}
}
