package main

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
	case "fail":
		fmt.Fprint(os.Stderr, "out of luck")
		os.Exit(3)
	default:
		m.Run()
	}
}

func TestExecuteReportsOutputAndPeakMemory(t *testing.T) {
	output, spent, err := execute(t.Context(), []string{"BENCH_CHILD=fill"}, os.Args[0])
	if err != nil || output != fmt.Sprint(childBytes) {
		t.Fatalf("got %q (%v)", output, err)
	}
	// The margin is for the race detector. A wrong unit is off by 1,024 times.
	if runtime.GOOS != "windows" && (spent.PeakBytes < childBytes || spent.PeakBytes > 16*childBytes) {
		t.Errorf("a peak of %d bytes, for a child that fills %d", spent.PeakBytes, childBytes)
	}
}

func TestExecuteShowsWhyAProgramFailed(t *testing.T) {
	_, _, err := execute(t.Context(), []string{"BENCH_CHILD=fail"}, os.Args[0])
	if err == nil || !strings.Contains(err.Error(), "exit status 3") || !strings.Contains(err.Error(), "out of luck") {
		t.Errorf("got %v", err)
	}
}
