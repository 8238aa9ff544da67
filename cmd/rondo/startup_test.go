package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// The limits leave room for a few small tables, and none for compiling a regular expression or a template.
func TestOurPackagesDoNoWorkAtStartUp(t *testing.T) {
	const module, mostBytes, mostAllocations = "github.com/rondo/rondo/", 4096, 12
	command := exec.CommandContext(t.Context(), "rondo", "--version")
	command.Env = append(command.Environ(), "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(trace), "init "+module) {
		t.Fatalf("there is no trace (%v):\n%s", err, trace)
	}
	for line := range strings.Lines(string(trace)) {
		line, ours := strings.CutPrefix(line, "init "+module)
		if !ours || strings.HasPrefix(line, "cmd/rondo ") { // here, that has the tests' variables
			continue
		}
		var name string
		var start, took float64
		var bytes, allocations int
		if _, err := fmt.Sscanf(line, "%s @%f ms, %f ms clock, %d bytes, %d allocs", &name, &start, &took, &bytes, &allocations); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if bytes > mostBytes || allocations > mostAllocations {
			t.Errorf("%s allocates %d times and %d bytes at start-up; put that off with sync.OnceValue", name, allocations, bytes)
		}
	}
}
