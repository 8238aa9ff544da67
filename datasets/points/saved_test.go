package points_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files/filestest"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/kmeans"
	"github.com/rondo/rondo/runtime"
)

var forCluster = seam.Of(points.Options{})

func savedBytes(t testing.TB, m *points.Matrix) []byte {
	var content bytes.Buffer
	if err := forCluster.Save(t.Context(), m, &content); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func reopened(ctx context.Context, t testing.TB, m *points.Matrix, budget graph.Budget) *points.Matrix {
	opened, err := forCluster.OpenSaved(ctx, save(t, "saved", savedBytes(t, m)), budget)
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func TestSavedPointsKeepTheirNamesAndWarnings(t *testing.T) {
	for _, text := range []string{"", "1 2\n", ",x,y\n0,1,2\n"} {
		m := read(t, points.Options{}, save(t, "p.csv", text))
		if got, want := outcome(t, reopened(t.Context(), t, m, graph.Budget{}), nil), outcome(t, m, nil); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSavedPointsFetchOnlyWhatIsHeld(t *testing.T) {
	const rows, width, slack = 100_000, 11, 512 << 10
	all := randomMatrix(rows, width)
	path := save(t, "saved", savedBytes(t, read(t, points.Options{}, saveAs(t, "npy", all))))
	rapid.Check(t, func(t *rapid.T) {
		ctx, remote := filestest.With(t.Context())
		m, err := forCluster.OpenSaved(ctx, path, graph.Budget{Memory: rapid.SampledFrom([]int64{0, 17 << 20, 20 << 20}).Draw(t, "memory")})
		for i := 0; i < 2 && err == nil; i++ {
			first := rapid.IntRange(0, rows-1).Draw(t, "first")
			end := min(rows, first+rapid.IntRange(1, rows/4).Draw(t, "count"))
			if err = seam.Of(m).Hold(ctx, first, end); err == nil && rapid.Bool().Draw(t, "move out") {
				err = m.MoveOut(ctx)
			}
			held, failure := m.ReadRows(first, end, nil)
			if fetched := remote.Bytes.Load(); fetched > int64(8*len(held)+slack) || !slices.Equal(held, all.RawMatrix().Data[first*width:end*width]) {
				t.Fatalf("other points, or %d bytes fetched for %d (%v, %v)", fetched, 8*len(held), err, failure)
			}
			if row := rapid.IntRange(0, rows-1).Draw(t, "row"); m.At(row, 3) != all.At(row, 3) {
				t.Fatalf("row %d differs", row)
			}
			remote.Bytes.Store(0)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// quarter runs the first quarter of a job's tasks, once.
type quarter struct{}

func (quarter) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	end := len(job.Partitions) / 4
	if err := job.Load(ctx, 0, end); err != nil {
		return runtime.Outcome{}, err
	}
	cut, stage := *job, job.Round[0]
	stage.Drive = func(context.Context, int, []byte, []byte) (bool, error) { return true, nil }
	cut.Load, cut.Partitions, cut.Round = nil, job.Partitions[:end], []runtime.Stage{stage}
	_, err := iterate.Threads(2).Execute(ctx, &cut)
	return runtime.Outcome{}, cmp.Or(err, errors.ErrUnsupported)
}

func TestALoopFetchesItsRowsOnce(t *testing.T) {
	const rows, width = 1 << 16, 16
	whole := read(t, points.Options{}, saveAs(t, "npy", randomMatrix(rows, width)))
	ctx, remote := filestest.With(t.Context())
	m := reopened(ctx, t, whole, graph.Budget{Memory: 22 << 20})
	remote.Bytes.Store(0)
	if _, err := kmeans.Cluster(ctx, m, 3, kmeans.On(quarter{})); !errors.Is(err, errors.ErrUnsupported) || remote.Bytes.Load() != 8*rows*width/4 {
		t.Errorf("a quarter of the partitions fetched %d bytes: %v", remote.Bytes.Load(), err)
	}
	remote.Bytes.Store(0)
	want, shortfall := kmeans.Cluster(ctx, whole, 3, kmeans.MaxRounds(3))
	got, err := kmeans.Cluster(ctx, m, 3, kmeans.MaxRounds(3))
	if want == nil || !reflect.DeepEqual(got, want) || remote.Bytes.Load() != 8*rows*width {
		t.Errorf("other clusters, or %d bytes fetched (%v, %v)", remote.Bytes.Load(), err, shortfall)
	}
}

func FuzzOpenSaved(f *testing.F) {
	original := read(f, points.Options{}, save(f, "p.csv", "x,y\n1,2\n3,4\n"))
	whole := savedBytes(f, original)
	for at := 0; at < len(whole); at += 7 {
		f.Add(uint16(at), byte(1<<(at%8)), uint16(0))
		f.Add(uint16(0), byte(0), uint16(at))
	}
	f.Fuzz(func(t *testing.T, at uint16, flip byte, cut uint16) {
		content, path := slices.Clone(whole), filepath.Join(t.TempDir(), "saved")
		content[int(at)%len(whole)] ^= flip
		content = content[:len(whole)-int(cut)%len(whole)]
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		m, err := forCluster.OpenSaved(t.Context(), path, graph.Budget{})
		if err == nil {
			err = seam.Of(m).Hold(t.Context(), 0, 2)
		}
		if strings.Contains(fmt.Sprint(err), "damaged") == bytes.Equal(content, whole) {
			t.Errorf("got %s", outcome(t, m, err))
		}
	})
}

func TestJoinedPartsAreThePointsOfOneReading(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var paths, fileOfRow []string
		var all *points.Matrix
		for part := range rapid.IntRange(1, 4).Draw(rt, "parts") {
			rows, swapped := rapid.SampledFrom([]int{0, 1, 7, 2048, 5000}).Draw(rt, "rows"), rapid.Bool().Draw(rt, "swapped")
			text := []byte(map[bool]string{false: "x,y\n", true: "y,x\n"}[swapped])
			for row := range rows {
				text = fmt.Appendf(text, "%d.5,-%d\n", row, part)
			}
			paths = append(paths, save(t, "p.csv", text))
			fileOfRow = append(fileOfRow, slices.Repeat(paths[part:], rows)...)
			m, err := forCluster.ReadAfter(t.Context(), paths[part:], points.Options{}, all)
			if err != nil {
				rt.Fatal(err)
			}
			if m = reopened(t.Context(), t, m, graph.Budget{}); all != nil {
				m, err = forCluster.Join(all, m)
			}
			if all = m; err != nil {
				rt.Fatal(err)
			}
		}
		first := rapid.IntRange(0, len(fileOfRow)).Draw(rt, "first")
		err := seam.Of(all).Hold(t.Context(), first, len(fileOfRow))
		whole := read(t, points.Options{}, paths...)
		if outcome(t, all, err) != outcome(t, whole, nil) {
			rt.Fatalf("the joined points differ (%v)", err)
		}
		held, _ := all.ReadRows(first, len(fileOfRow), nil)
		if want, _ := whole.ReadRows(first, len(fileOfRow), nil); !slices.Equal(held, want) {
			rt.Fatal("the held points differ")
		}
		if first < len(fileOfRow) && seam.Of(all).FileOf(first) != fileOfRow[first] {
			rt.Fatalf("row %d is said to come from %s", first, seam.Of(all).FileOf(first))
		}
	})
}
