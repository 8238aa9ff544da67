// Package child runs a program in the background. A terminal's Ctrl-C does not reach it, so that its parent
// can stop several in order, and on Linux it dies with its parent.
package child

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// pipeDelay is how long the program's own children may hold its output open once it has exited.
const pipeDelay = time.Second

// A Process is a program that has been started. Any goroutine may call its methods.
type Process struct {
	command *exec.Cmd
	done    chan struct{}
}

// Start starts a command, and takes over the waiting for it.
func Start(command *exec.Cmd) (*Process, error) {
	command.SysProcAttr, command.WaitDelay = attributes(), pipeDelay
	p, started := &Process{command, make(chan struct{})}, make(chan error)
	go func() {
		runtime.LockOSThread() // to Linux, the parent is this thread
		defer runtime.UnlockOSThread()
		err := command.Start()
		started <- err
		if err == nil {
			_ = command.Wait() // ProcessState says how it ended
			close(p.done)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// Done is closed once the process has exited, and its output has been copied.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait says how the process ended, such as "exit status 1".
func (p *Process) Wait() string {
	<-p.done
	return p.command.ProcessState.String()
}

// Succeeded waits, and says whether the exit code is 0.
func (p *Process) Succeeded() bool {
	<-p.done
	return p.command.ProcessState.Success()
}

// Kill ends the process at once, and waits for it.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // it may have exited
	<-p.done
}

// Stop sends SIGTERM, where the system has it, and kills a process that has not exited in time.
func (p *Process) Stop(patience time.Duration) {
	if p.command.Process.Signal(syscall.SIGTERM) == nil {
		select {
		case <-p.done:
		case <-time.After(patience):
		}
	}
	p.Kill()
}
