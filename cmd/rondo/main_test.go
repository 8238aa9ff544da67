package main

import (
	"encoding/json"
	"errors"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rondo/rondo/internal/publicdata"
)

// TestMain puts this binary on the PATH as rondo.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rondo": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata/script", "") }

func TestScriptsOnPublicData(t *testing.T) { runScripts(t, "testdata/public", publicdata.Dir(t)) }

func runScripts(t *testing.T, dir, data string) {
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", data)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "ranks": ranks, "stat": stat},
	})
}

// exits CODE PROGRAM ARGUMENT... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCode(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", got, args[0])
	}
}

func exitCode(err error) int {
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// ranks FILE NAME=RANK... checks every row of a result, in order and to six places.
func ranks(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.Split(strings.TrimSuffix(ts.ReadFile(args[0]), "\n"), "\n")
	if lines[0] != "node\trank" || len(lines) != len(args) {
		ts.Fatalf("got %q, want the header and %d rows", lines, len(args)-1)
	}
	for i, row := range args[1:] {
		name, rank, _ := strings.Cut(lines[i+1], "\t")
		wantName, wantRank, _ := strings.Cut(row, "=")
		if name != wantName || !(math.Abs(number(ts, rank)-number(ts, wantRank)) <= 5.1e-7) {
			ts.Fatalf("row %d is %q, want %s", i+1, lines[i+1], row)
		}
	}
}

// stat FILE KEY LEAST [MOST] checks a number in a JSON object.
func stat(ts *testscript.TestScript, _ bool, args []string) {
	var stats map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &stats))
	if got, ok := stats[args[1]].(float64); !ok || got < number(ts, args[2]) || got > number(ts, args[len(args)-1]) {
		ts.Fatalf("%s is %v, want %v", args[1], stats[args[1]], args[2:])
	}
}

func number(ts *testscript.TestScript, text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	ts.Check(err)
	return x
}
