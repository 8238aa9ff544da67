package testserver_test

import (
	"net"
	"os/exec"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/testserver"
)

func TestTemporalKeepsWorkflowsThroughACrash(t *testing.T) {
	t.Parallel()
	server := testserver.Temporal(t)
	workflow := func(args ...string) string {
		t.Helper()
		args = append(append([]string{"workflow"}, args...), "--workflow-id", "kept", "--address", server.Address)
		output, err := exec.CommandContext(t.Context(), "temporal", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return string(output)
	}
	workflow("start", "--type", "Survivor", "--task-queue", "nobody")
	server.Kill()
	if conn, err := net.Dial("tcp", server.Address); err == nil {
		conn.Close()
		t.Error("a killed server accepts connections")
	}
	server.Restart()
	if got := workflow("describe"); !strings.Contains(got, "Survivor") {
		t.Errorf("got %s", got)
	}
}
