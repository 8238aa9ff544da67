package process

import (
	"bytes"
	"fmt"
	"os"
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
	case "fail":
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
	if err == nil || !strings.Contains(err.Error(), "exit status 3") || !strings.Contains(err.Error(), "out of luck") {
		t.Errorf("got %v", err)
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
