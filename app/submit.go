package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime/cluster"
)

var errScouted = errors.New("the rest is for the cluster")

// scout ends a submitter's run of the command. By then that has checked its flags and named its outputs.
func (c *Call) scout() error {
	if c.cluster.role != submitter {
		return nil
	}
	c.cluster.scouted = true
	return errScouted
}

func (c *Call) submit(ctx context.Context, work func(context.Context, *Call) error) error {
	if err := work(ctx, c); !c.cluster.scouted {
		return err
	}
	job, err := c.describeJob()
	if err != nil {
		return err
	}
	client, err := cluster.Dial(ctx, c.cluster.config)
	if err != nil {
		return err
	}
	defer client.Close()

	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	id, err := seam.Of(c.cluster.config).Submit(ctx, client, job, func(bytes int64) { c.Progress(datasets.Progress{Step: "uploading", Bytes: bytes}) })
	if err == nil && c.cluster.detach {
		c.display.clear()
		fmt.Println(id)
		c.Summaryf("for its result: %s", c.waitCommand(id))
	} else if err == nil {
		err = c.await(ctx, client, id)
	}
	// Only Ctrl-C cancels. A terminal that closes, or a machine that shuts down, leaves the job running.
	if signal.Stop(interrupts); id == "" || len(interrupts) == 0 {
		return err
	}
	if err := client.Cancel(context.WithoutCancel(ctx), id); err != nil {
		return interruption(fmt.Sprintf("the job %s could not be cancelled: %v", id, err))
	}
	return interruption(cluster.ErrCancelled.Error())
}

func (c *Call) describeJob() (hosted.Job, error) {
	job := c.cluster.job
	job.Command, job.Args, job.Threads = c.command, os.Args[1:], c.threads
	job.OutputOnTerminal, job.MessagesOnTerminal = isTerminal(os.Stdout), isTerminal(os.Stderr)
	if c.uses.hasMemory() && c.Given("memory") {
		job.Memory = c.memory
	}
	job.Outputs = slices.DeleteFunc(append([]string{c.output, c.statsPath}, c.furtherOutputs...), func(name string) bool { return !isFile(name) })

	if c.sites.named { // they lie in their sites
		c.inputs, c.Args = slices.DeleteFunc(c.inputs, func(name string) bool { return slices.Contains(c.Args, name) }), nil
	}
	for _, name := range c.inputs {
		if path, local := files.PathOf(name); local && isFile(name) && !strings.HasPrefix(name, input.SNAPPrefix) {
			if _, err := os.Stat(path); err != nil {
				return job, &fs.PathError{Op: "open", Path: name, Err: errors.Unwrap(err)}
			}
		}
	}
	for _, name := range c.mainInputs() {
		if mayBeInput(name, true) {
			job.Inputs = append(append(job.Inputs, name), companionsOf(name)...)
		}
	}
	for _, name := range c.textOfOwnFlags() {
		if mayBeInput(name, false) {
			if err := spare(name, c.statsPath); err != nil {
				return job, err
			}
			job.Inputs = append(job.Inputs, name)
		}
	}
	return job, nil
}

// textOfOwnFlags leaves out what names an output.
func (c *Call) textOfOwnFlags() (values []string) {
	for _, flag := range c.ownFlags {
		if list, is := flag.Value.(pflag.SliceValue); is {
			values = append(values, list.GetSlice()...)
		} else if flagvalue.IsText(flag) {
			values = append(values, flag.Value.String())
		}
	}
	for _, output := range c.furtherOutputs {
		if at := slices.Index(values, output); at >= 0 {
			values = slices.Delete(values, at, at+1)
		}
	}
	return values
}

func mayBeInput(name string, evenAFolder bool) bool {
	path, local := files.PathOf(name)
	if name == standardStream || !local {
		return name == standardStream || files.IsStoreURL(name)
	}
	info, err := os.Stat(path)
	return err == nil && (evenAFolder || !info.IsDir())
}

// await shows a job's progress, writes its outputs, and ends as it did.
func (c *Call) await(ctx context.Context, client *cluster.Client, id string) error {
	// A notice that is gone by the next look is only the job starting up.
	var before, told []string
	code, err := client.Wait(ctx, id, func(s cluster.Status) {
		for _, notice := range s.Notices {
			if slices.Contains(before, notice) && !slices.Contains(told, notice) {
				c.say(c.program + ": " + notice)
				told = append(told, notice)
			}
		}
		if before = s.Notices; s.State == "" {
			c.display.clear()
		} else {
			c.display.show(cmp.Or(s.Step, s.State), s.Done, strings.TrimSpace(fmt.Sprintf("%s  workers: %d", s.Note, len(s.Workers))))
		}
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return interruption("the job goes on; for its result: " + c.waitCommand(id))
	case errors.Is(err, cluster.ErrCancelled):
		return interruption(err.Error())
	case err == nil && code != exitDone:
		return reportedExit(code)
	}
	return err
}

func (c *Call) waitCommand(id string) string {
	command := fmt.Sprintf("%s jobs wait %s --cluster %s", c.program, id, c.cluster.config.Address)
	if namespace := c.cluster.config.Namespace; namespace != "" {
		command += " --namespace " + namespace
	}
	return command
}
