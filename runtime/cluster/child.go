package cluster

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// childMark is in the environment of a worker's child. The child reads its orders
// from standard input, exits when that closes, and writes a pulse on each line of standard output.
const childMark = "RONDO_WORKER_CHILD"

type childOrders struct {
	Worker     station
	Build, Job string
	Seat       int
	Request    jobdir.Request
	Scratch    string
	Timeout    time.Duration
}

type child struct {
	command        *exec.Cmd
	lifeline       io.Closer
	scratch        string
	pulsed, exited chan struct{}
	// words are for after it has exited.
	words bytes.Buffer
}

func (at *seat) startChild(request jobdir.Request) (_ *child, err error) {
	c := &child{command: exec.Command(at.build.path, request.Args...), pulsed: make(chan struct{}, 1), exited: make(chan struct{})}
	c.command.Args[0], c.command.Env, c.command.WaitDelay = os.Args[0], append(os.Environ(), childMark+"=1"), time.Second
	pulses, stdout := io.Pipe()
	c.command.Stdout, c.command.Stderr = stdout, io.MultiWriter(c, os.Stderr)
	stdin, err := c.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if c.scratch, err = os.MkdirTemp(at.Temp, "rondo-job-"); err != nil {
		return nil, err
	}
	if c.lifeline, err = stdin, c.command.Start(); err != nil {
		os.Remove(c.scratch)
		return nil, err
	}
	orders := childOrders{at.station, at.build.id, at.dir.ID, at.update(func(*master.Pulse) {}).Seat, request, c.scratch, at.timeout}
	go gob.NewEncoder(stdin).Encode(orders) //nolint:errcheck // Its exit says more.
	go func() {
		_ = c.command.Wait() // ProcessState has it
		stdout.Close()
	}()
	go func() {
		defer close(c.exited)
		c.listen(bufio.NewReader(pulses), at.supervisor)
	}()
	return c, nil
}

func (c *child) listen(lines *bufio.Reader, s *supervisor) {
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		var pulse master.Pulse
		if json.Unmarshal(line, &pulse) != nil || pulse.Address == "" {
			continue // the program's own, from before it called app.Main
		}
		s.update(func(p *master.Pulse) { pulse.Seat, pulse.Name, pulse.Leaving = p.Seat, p.Name, p.Leaving; *p = pulse })
		select {
		case c.pulsed <- struct{}{}:
		default:
		}
	}
}

// Write keeps the end of what the child prints, or else the start of a crash's trace.
func (c *child) Write(p []byte) (int, error) {
	c.words.Write(p)
	if over := c.words.Len() - mostWordBytes; over > 0 {
		if at := crashIn(c.words.Bytes()); at < 0 {
			c.words.Next(over)
		} else {
			c.words.Next(at)
			c.words.Truncate(min(c.words.Len(), mostWordBytes))
		}
	}
	return len(p), nil
}

const mostWordBytes = 2000

func crashIn(text []byte) int {
	return max(bytes.Index(text, []byte("panic: ")), bytes.Index(text, []byte("fatal error: ")))
}

func (c *child) lastWords() error {
	return fmt.Errorf("its program ended (%v)%s", c.command.ProcessState, strings.TrimRight("\n"+c.words.String(), "\n"))
}

func (c *child) stop() {
	c.lifeline.Close()
	select {
	case <-c.exited:
	case <-time.After(time.Second):
		_ = c.command.Process.Kill() // it may just have exited
		<-c.exited
	}
	os.RemoveAll(c.scratch)
}
