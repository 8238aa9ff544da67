package iterate_test

import (
	"context"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// A shakyFolder makes real files, and has a fault in one call to them.
type shakyFolder struct {
	runtime.Folder
	faultAt     int64
	fault       func(buffer []byte) error
	calls, open atomic.Int64
}

func (s *shakyFolder) call(buffer []byte) error {
	if s.calls.Add(1) == s.faultAt {
		return s.fault(buffer)
	}
	return nil
}

func (s *shakyFolder) CreateTemp() (runtime.TempFile, error) {
	if err := s.call(nil); err != nil {
		return nil, err
	}
	file, err := s.Folder.CreateTemp()
	s.open.Add(1)
	return shakyFile{file, s}, err
}

type shakyFile struct {
	runtime.TempFile
	folder *shakyFolder
}

func (f shakyFile) WriteAt(p []byte, offset int64) (int, error) {
	if err := f.folder.call(p); err != nil {
		return 0, err
	}
	return f.TempFile.WriteAt(p, offset)
}

func (f shakyFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.TempFile.ReadAt(p, offset)
	if fault := f.folder.call(p); fault != nil {
		return 0, fault
	}
	return n, err
}

func (f shakyFile) Close() error {
	f.folder.open.Add(-1)
	return f.TempFile.Close()
}

func largeValue() string { return strings.Repeat("0123456789", 90_000) }

// spillingChain has few records, so that it makes few calls. They are so large
// that they spill, merge in two passes, and are read a second time.
func spillingChain(ctx context.Context, on iterate.Executor) (checksum uint32, err error) {
	large := largeValue()
	countAndPassOn := func(_ int, values iter.Seq[string], out *iterate.Output[string]) error {
		for range values {
			out.Count("values", 1)
		}
		for value := range values {
			out.Emit(value)
		}
		return nil
	}
	pairs, err := iterate.Job[int, int, int, string, string]{
		Map:       func(n, _ int, out *iterate.Emitter[int, string]) error { out.Emit(n%2, large[n:]); return nil },
		Partition: iterate.ByHash[int](1),
		Reduce:    countAndPassOn,
	}.Run(ctx, numbers(2, 2, 2), on)
	if err != nil {
		return 0, err
	}
	defer pairs.Close()

	type step = iterate.Step[int, string, struct{}, struct{}]
	result, err := iterate.Loop[int, string, string, string, struct{}, struct{}]{
		Partition: iterate.ByRange[int](2),
		Map: func(key int, _ string, static iter.Seq[string], s *step) error {
			for value := range static {
				s.Emit(1-key, value)
				break
			}
			return nil
		},
		Reduce: func(_ int, _ string, messages iter.Seq[string], _ *step) (string, error) {
			return strings.Join(slices.Collect(messages), ""), nil
		},
		Drive: func(round int, _ *struct{}, _ []struct{}) bool { return round == 1 },
	}.Run(ctx, nil, pairs, on)
	if err != nil {
		return 0, err
	}
	defer result.Close()
	err = result.Each(ctx, func(_ int, value string) error {
		checksum = crc32.Update(checksum, crc32.IEEETable, []byte(value))
		return nil
	})
	return checksum, err
}

// runWithFault returns the error of a run with a fault in one call, and whether there was such a call.
func runWithFault(t *testing.T, kind string, call int64) (reached bool, _ error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := &shakyFolder{Folder: runtime.Folder(t.TempDir()), faultAt: call, fault: func(buffer []byte) error {
		switch {
		case kind == "error":
			return errBroken
		case kind == "interrupt":
			cancel()
		case len(buffer) > 0:
			buffer[len(buffer)/2]++
		}
		return nil
	}}
	// A fault of the disk must never pass for a bad record.
	got, err := spillingChain(ctx, iterate.Local{Memory: runtime.LeastMemory, Temp: folder, SkipBad: call % 2 * 100})
	large := largeValue()
	if err == nil && got != crc32.ChecksumIEEE([]byte(large[1:]+large)) || folder.open.Load() != 0 {
		t.Fatalf("call %d: got %x and %v, with %d files open", call, got, err, folder.open.Load())
	}
	return folder.calls.Load() >= call, err
}

func TestAFaultInEachCallInTurnEndsCleanly(t *testing.T) {
	for kind, want := range map[string]string{"error": "broken", "damage": "a temporary file is damaged", "interrupt": "context canceled"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			noticed := 0
			for call, reached := int64(1), true; reached; call++ {
				var err error
				// Damage to what is never read, and an interrupt at the very end, do no harm.
				switch reached, err = runWithFault(t, kind, call); {
				case reached && err != nil && strings.Contains(err.Error(), want):
					noticed++
				case err != nil || reached && kind == "error":
					t.Fatalf("call %d gave %v", call, err)
				}
			}
			if noticed < 50 {
				t.Errorf("only %d faults were met", noticed)
			}
		})
	}
}
