//go:build unix

package devserver_test

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/testserver"
)

func options(t *testing.T) devserver.Options {
	return devserver.Options{Database: filepath.Join(t.TempDir(), "a b.db"), Port: testserver.FreePort(t)}
}

func TestAPrefixRunsEveryCommandAndASecondServerIsRefused(t *testing.T) {
	t.Setenv("TEMPORAL_API_KEY", "for another server") // it would turn TLS on
	o, record := options(t), filepath.Join(t.TempDir(), "commands")
	o.Prefix = []string{"sh", "-c", `echo "$2" >>"$0"; exec "$@"`, record}
	server, err := devserver.Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Kill()
	if got, err := os.ReadFile(record); !strings.HasPrefix(string(got), "server\ntask-queue\n") {
		t.Errorf("the prefix ran %q (%v)", got, err)
	}

	second, err := devserver.Start(t.Context(), o)
	if err == nil {
		second.Kill()
	}
	if err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("a second server on the port gave %v", err)
	}
	if _, err := os.Stat(o.Database); err != nil {
		t.Errorf("the first server's database: %v", err)
	}

	server.Stop()
	if err := server.Wait(); !strings.Contains(err.Error(), "exit status 0") {
		t.Errorf("got %v, want a clean exit", err)
	}
	if conn, err := net.Dial("tcp", server.Address); err == nil {
		conn.Close()
		t.Error("a stopped server accepts connections")
	}
}

func TestAnInterruptedFirstStartLeavesNoDatabase(t *testing.T) {
	t.Parallel()
	o := options(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for err := fs.ErrNotExist; err != nil && ctx.Err() == nil; _, err = os.Stat(o.Database) {
			time.Sleep(time.Millisecond)
		}
	}()
	if _, err := devserver.Start(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left, err := os.ReadDir(filepath.Dir(o.Database)); err != nil || len(left) > 0 {
		t.Errorf("left %v (%v)", left, err)
	}
}

func TestAFileThatIsNoDatabaseIsReportedAndKept(t *testing.T) {
	t.Parallel()
	o, text := options(t), strings.Repeat("precious\n", 100)
	if err := os.WriteFile(o.Database, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := devserver.Start(t.Context(), o); err == nil || !strings.Contains(err.Error(), "not a database") {
		t.Errorf("got %v", err)
	}
	if got, err := os.ReadFile(o.Database); string(got) != text {
		t.Errorf("the file now holds %q (%v)", got, err)
	}
}
