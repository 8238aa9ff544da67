package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/runtime"
)

// checkpoints is a call's part in them.
type checkpoints struct {
	dir, every string
	interval   checkpoint.Interval
	// flags are the command's own that can change a job's result. The standard
	// ones change nothing, or else the input, which has its own fingerprint.
	flags []*pflag.Flag

	keeper   *checkpoint.Keeper
	settings checkpoint.Facts
	files    int
}

func (c *Call) addCheckpointFlags() {
	if c.uses&Checkpoints == 0 {
		return
	}
	k := &c.checkpoints
	k.flags = slices.DeleteFunc(slices.Clone(c.ownFlags), flagvalue.IsForOutput)
	c.flags.StringVar(&k.dir, "checkpoint", "", "save the job's state in this `DIR`, and resume from what is there")
	c.flags.StringVar(&k.every, "checkpoint-every", "", "save at this `INTERVAL`: a number of rounds, or a time such as 30s (default about 1m)")
}

func parseInterval(text string) (every checkpoint.Interval, err error) {
	if rounds, err := strconv.Atoi(text); err == nil {
		every.Rounds = rounds
	} else {
		every.Time, _ = time.ParseDuration(strings.ToLower(text))
	}
	if text != "" && every.Rounds <= 0 && every.Time <= 0 {
		return every, Usagef("--checkpoint-every must be a number of rounds from 1, or a time such as 30s, 10m or 1h, not %q", text)
	}
	return every, nil
}

func (c *Call) checkCheckpoints() (err error) {
	k := &c.checkpoints
	if k.dir == "" && k.every != "" && c.cluster.role == alone {
		return Usagef("--checkpoint-every needs --checkpoint DIR, or --cluster")
	}
	k.interval, err = parseInterval(k.every)
	return err
}

// withCheckpoints holds the folder from before the input is loaded.
func (c *Call) withCheckpoints(ctx context.Context, work func(context.Context, *Call) error) error {
	k := &c.checkpoints
	if k.dir == "" {
		return work(ctx, c)
	}
	if err := c.openCheckpoints(); err != nil {
		return err
	}
	defer k.keeper.Close()
	err := work(ctx, c)
	account := k.keeper.Account()
	c.Stat("resumed_from_round", account.ResumedFrom)
	c.Stat("checkpoints", account.Written)
	c.Stat("checkpoint_seconds", account.Spent.Seconds())
	if err == nil || ctx.Err() == nil {
		return err
	}
	switch failure, failed := errors.AsType[*checkpoint.WriteError](err); {
	case failed:
		return interruption(failure.Error())
	case account.Latest > 0:
		return interruption(fmt.Sprintf("round %d is saved in %s; to resume, run the same command again", account.Latest, k.dir))
	}
	return err
}

func (c *Call) openCheckpoints() (err error) {
	k := &c.checkpoints
	if k.dir == standardStream || samePlace(k.dir, c.output) || samePlace(k.dir, c.statsPath) {
		return Usagef("--checkpoint needs a folder of its own, not %s", k.dir)
	}
	for _, input := range c.Args {
		if output.Same(input, k.dir) || output.Inside(input, k.dir) {
			return Usagef("the checkpoints would become a part of the input %s; keep them somewhere else", input)
		}
	}
	plain, defaults := checkpoint.Facts{"the command": c.command}, checkpoint.Facts{}
	k.settings = maps.Clone(plain)
	for _, flag := range k.flags {
		name := "--" + flag.Name
		k.settings[name], defaults[name] = flag.Value.String(), flag.DefValue
		if !flagvalue.IsText(flag) { // text may name a file, which counts by its content
			plain[name] = flag.Value.String()
		}
	}
	k.keeper, err = checkpoint.Open(k.dir, checkpoint.Options{
		Every: k.interval, Defaults: defaults,
		Settings: func() checkpoint.Facts { return maps.Clone(k.settings) },
		Warn:     func(message string) { c.Warnf("%s", message) },
	})
	if err != nil {
		return err
	}
	// Another command's flags would only bury the cause.
	if err = k.keeper.Expect(checkpoint.Facts{"the command": c.command}); err == nil {
		err = k.keeper.Expect(plain)
	}
	if err != nil {
		return errors.Join(err, k.keeper.Close())
	}
	return nil
}

// keep gives the checkpoints to a job, until done is called.
func (c *Call) keep(ctx context.Context, local *runtime.Local, job *runtime.Job) (done func() bool) {
	local.Checkpoints = (*runtime.Checkpoints)(c.checkpoints.keeper)
	explain := local.Checkpoints != nil && len(job.Round) > 0 && c.display.enabled
	return context.AfterFunc(ctx, func() {
		if explain {
			fmt.Fprintf(os.Stderr, "\n%s: finishing the round, to save it; Ctrl-C again stops at once\n", c.program)
		}
	})
}
