package command

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rondo/rondo/app"
)

// TestMain lets the test binary be the command, with a worker that only reports what befalls it.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 1 && os.Args[1] == "cluster":
		app.Main(Root())
	case len(os.Args) > 1 && os.Args[1] == "worker":
		reportingWorker(os.Args[3], os.Args[5])
	case len(os.Args) > 1 && os.Args[1] == "list-flags":
		app.Main(withFlagLister(Root()))
	default:
		m.Run()
	}
}

func reportingWorker(address, store string) {
	if strings.HasPrefix(store, "ftp:") {
		fmt.Fprintln(os.Stderr, "I have already given up")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	fmt.Fprintf(os.Stderr, "pid %d is ready with %s\n", os.Getpid(), strings.Join(os.Args[2:], " "))
	<-ctx.Done()
	time.Sleep(300 * time.Millisecond)
	fmt.Fprintln(os.Stderr, "drained, and the server listens:", listens(address))
}

func listens(address string) bool {
	conn, err := net.Dial("tcp", address)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
