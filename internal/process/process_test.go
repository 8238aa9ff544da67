package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const childBytes = 64 << 20

// TestMain lets the test binary stand in for a program that is timed.
func TestMain(m *testing.M) {
	switch os.Getenv("BENCH_CHILD") {
	case "fill":
		fmt.Print(len(bytes.Repeat([]byte{1}, childBytes)))
	case "idle":
	case "describe":
		info, _ := os.Stdout.Stat()
		fmt.Print("a regular file: ", info.Mode().IsRegular())
	case "fail":
		fmt.Print("out of time")
		fmt.Fprint(os.Stderr, "out of luck")
		os.Exit(3)
	default:
		m.Run()
	}
}

func TestRunReportsOutputAndPeakMemory(t *testing.T) {
	spent, err := Run(t.Context(), []string{"BENCH_CHILD=fill"}, os.Args[0])
	if err != nil || spent.Stdout != fmt.Sprint(childBytes) {
		t.Fatalf("got %q (%v)", spent.Stdout, err)
	}
	// The margin is for the race detector. A wrong unit is off by 1,024 times.
	if runtime.GOOS != "windows" && (spent.PeakBytes < childBytes || spent.PeakBytes > 16*childBytes) {
		t.Errorf("a peak of %d bytes, for a child that fills %d", spent.PeakBytes, childBytes)
	}
}

func TestRunShowsWhyAProgramFailed(t *testing.T) {
	_, err := Run(t.Context(), []string{"BENCH_CHILD=fail"}, os.Args[0])
	for _, want := range []string{"exit status 3", "out of luck", "out of time"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func TestRunIntoPutsNoPipeBeforeAFile(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := RunInto(t.Context(), file, []string{"BENCH_CHILD=describe"}, os.Args[0]); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(file.Name()); string(got) != "a regular file: true" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestASmallChildIsNotAboveTheFloor(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, childBytes)
	spent, err := Run(t.Context(), []string{"BENCH_CHILD=idle"}, os.Args[0])
	runtime.KeepAlive(ballast)
	if err != nil {
		t.Fatal(err)
	}
	if floor := PeakFloor(); runtime.GOOS == "linux" && (floor < childBytes || spent.PeakBytes > floor+floor/20) {
		t.Errorf("a floor of %d bytes and a peak of %d, under a parent that holds %d", floor, spent.PeakBytes, childBytes)
	}
}
