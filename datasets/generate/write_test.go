package generate

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type edge struct{ source, target int }

// A generator is Lift or RMAT with its size chosen.
type generator func(ctx context.Context, w io.Writer, seed uint64) (int64, error)

// edgesOf runs generate, and checks the form of its output: two plain numbers
// on each line, in strictly ascending order, as many as were reported.
func edgesOf(t *testing.T, generate generator) []edge {
	t.Helper()
	var text strings.Builder
	reported, err := generate(t.Context(), &text, 1)
	if err != nil {
		t.Fatal(err)
	}
	var edges []edge
	last := edge{-1, -1}
	for line := range strings.Lines(text.String()) {
		source, target, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		var e edge
		e.source, _ = strconv.Atoi(source)
		e.target, _ = strconv.Atoi(target)
		if line != strconv.Itoa(e.source)+"\t"+strconv.Itoa(e.target)+"\n" {
			t.Fatalf("malformed line %q", line)
		}
		if slices.Compare([]int{last.source, last.target}, []int{e.source, e.target}) >= 0 {
			t.Fatalf("%v follows %v", e, last)
		}
		edges, last = append(edges, e), e
	}
	if reported != int64(len(edges)) {
		t.Fatalf("reported %d edges and wrote %d", reported, len(edges))
	}
	return edges
}

// forBoth runs test on each generator, at a size of many pages and blocks.
func forBoth(t *testing.T, test func(*testing.T, generator)) {
	t.Run("Lift", func(t *testing.T) { test(t, lifter(build(t, baseNodes, baseEdges()), 16)) })
	t.Run("RMAT", func(t *testing.T) { test(t, drawer(15, 17)) })
}

func TestBytesDependOnTheSeedAndNotOnThreads(t *testing.T) {
	forBoth(t, func(t *testing.T, generate generator) {
		run := func(threads int, seed uint64) []byte {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
			var text bytes.Buffer
			if _, err := generate(t.Context(), &text, seed); err != nil {
				t.Fatal(err)
			}
			return text.Bytes()
		}
		first := run(1, 1)
		if !bytes.Equal(first, run(5, 1)) {
			t.Error("1 and 5 threads give different bytes")
		}
		if bytes.Equal(first, run(2, 2)) {
			t.Error("seeds 1 and 2 give the same bytes")
		}
	})
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAFailedWriteEndsTheRun(t *testing.T) {
	forBoth(t, func(t *testing.T, generate generator) {
		full, writes := errors.New("disk full"), 0
		edges, err := generate(t.Context(), writerFunc(func([]byte) (int, error) {
			writes++
			return 0, full
		}), 1)
		if !errors.Is(err, full) || writes != 1 || edges != 0 {
			t.Errorf("got %d edges and %v after %d writes", edges, err, writes)
		}
	})
}

func TestCancellingEndsTheRun(t *testing.T) {
	forBoth(t, func(t *testing.T, generate generator) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		writes := 0
		w := writerFunc(func(p []byte) (int, error) {
			writes++
			cancel()
			return len(p), nil
		})
		for _, when := range []string{"while writing", "beforehand"} {
			if _, err := generate(ctx, w, 1); !errors.Is(err, context.Canceled) || writes != 1 {
				t.Errorf("cancelled %s: got %v after %d writes", when, err, writes)
			}
		}
	})
}

// SplitMix64's reference implementation starts so from a state of 0.
func TestRandomIsSplitMix64(t *testing.T) {
	var r random
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := r.next(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}
