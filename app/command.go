package app

import (
	"context"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime/cluster"
	"github.com/rondo/rondo/runtime/sites"
)

// A Command is a program, or one of its subcommands.
type Command struct {
	// Usage is the name and the arguments, such as "pagerank INPUT...".
	Usage string
	// Summary is one line, and Help is any further paragraphs.
	Summary, Help string
	Examples      string

	// Uses picks the standard flags, and Flags, unless nil, adds the command's own.
	Uses  Feature
	Flags func(*pflag.FlagSet)

	// Run does the work, and ctx ends on Ctrl-C. A command that only holds others has none.
	Run      func(ctx context.Context, call *Call) error
	Commands []Command
}

// A Feature is a group of standard flags. Join several with |.
type Feature uint

// Every command that runs also has --threads and --quiet.
const (
	// GraphInput is the flags of [Call.Graph], for reading and building a graph.
	GraphInput Feature = 1 << iota
	// Output is -o, for [Call.WriteTable] and [Call.Write].
	Output
	// Stats is --stats, for [Call.Stat].
	Stats
	// GraphOutput is -o, for [Call.WriteGraph].
	GraphOutput
	// KeyValue is --memory, --temp and --skip-bad, for key/value jobs on [Call.Executor].
	KeyValue
	// InPlace has no flag. It lets the result replace one of the inputs.
	InPlace
	// CrawlInput is the flags of [Call.Links]. GraphInput has them too.
	CrawlInput
	// PointsInput is the flags of [Call.Points]. It does not go with GraphInput or CrawlInput.
	PointsInput
	// Checkpoints is --checkpoint and --checkpoint-every, for looping jobs on [Call.Executor].
	// A run resumes only if all of the command's own flags are as they were.
	Checkpoints
	// OneMachine leaves out --cluster and its flags, which come with any of the inputs, KeyValue and Checkpoints.
	OneMachine
)

// Main runs the command with the process's arguments, and exits. A program that
// can run on a cluster also gets the commands worker and jobs.
func Main(c Command) {
	seam.Of(cluster.Config{}).HostIfChild(c.execute, seam.Of(sites.File{}).Choose)
	// A closed pipe then shows as an error from Write, and the rest is still done.
	signal.Ignore(syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	os.Exit(c.withClusterCommands(os.Args[1:]).execute(ctx, nil))
}

func (c Command) execute(ctx context.Context, in host) (code int) {
	root := c.cobra(in)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = build.Main.Version
	}
	called, err := root.ExecuteContextC(ctx)
	return report(ctx, called, err)
}

func (c Command) suitsCluster() bool {
	return c.Uses.suitsCluster() || slices.ContainsFunc(c.Commands, Command.suitsCluster)
}

func (c Command) name() string {
	name, _, _ := strings.Cut(c.Usage, " ")
	return name
}

func (c Command) withClusterCommands(args []string) Command {
	// To a program that takes files, "worker" or "jobs" may be one.
	meant := c.Run == nil || len(args) > 0 && (args[0] == "worker" || args[0] == "jobs") &&
		slices.ContainsFunc(args, regexp.MustCompile(`^(--cluster|--store|--help|-h)(=|$)`).MatchString)
	if !meant || !c.suitsCluster() {
		return c
	}
	for _, added := range []Command{workerCommand(c.name()), jobsCommand(c.name())} {
		if !slices.ContainsFunc(c.Commands, func(own Command) bool { return own.name() == added.name() }) {
			c.Commands = append(slices.Clip(c.Commands), added)
		}
	}
	return c
}

func (c Command) cobra(in host) *cobra.Command {
	command := &cobra.Command{Use: c.Usage, Short: c.Summary, Example: c.Examples, Args: cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2}
	if c.Help != "" {
		command.Long = c.Summary + ".\n\n" + c.Help
	}
	for _, inner := range c.Commands {
		command.AddCommand(inner.cobra(in))
	}
	if c.Run == nil {
		// Flags that were meant for a misspelt command must not hide that mistake.
		command.FParseErrWhitelist.UnknownFlags = true
		command.RunE = askForCommand
		return command
	}

	flags := command.Flags()
	flags.SortFlags = false
	if c.Flags != nil {
		c.Flags(flags)
	}
	call := &Call{uses: c.Uses, flags: flags}
	call.hidden = seam.Hide(forRondo{call})
	call.addFlags()
	flags.VisitAll(flagvalue.Tighten)
	command.RunE = func(command *cobra.Command, args []string) error {
		call.Args, call.program, call.command = args, command.Root().Name(), command.CommandPath()
		if err := call.run(command.Context(), in, c.Run); err != nil {
			return runError{err}
		}
		return nil
	}
	return command
}

func askForCommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		command.SetOut(os.Stderr)
		if err := command.Help(); err != nil {
			return err
		}
		return Usagef("give a command")
	}
	if near := command.SuggestionsFor(args[0]); len(near) > 0 {
		return Usagef("there is no command %q; did you mean %s?", args[0], near[0])
	}
	return Usagef("there is no command %q", args[0])
}
