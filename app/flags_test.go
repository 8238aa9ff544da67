package app

import (
	"context"
	"testing"

	"github.com/spf13/cobra"

	"github.com/rondo/rondo/internal/promised"
)

var record = promised.RecordFlag()

// A new standard flag may have the name of a program's own. It must then give way, as the cluster's do.
func TestTheStandardFlagsAreThoseRecorded(t *testing.T) {
	t.Setenv("TEMPORAL_ADDRESS", "")
	program := Command{Usage: "PROGRAM"}
	for name, uses := range map[string]Feature{
		"(none)": 0, "(GraphInput)": GraphInput, "(Output)": Output, "(Stats)": Stats, "(GraphOutput)": GraphOutput, "(KeyValue)": KeyValue,
		"(CrawlInput)": CrawlInput, "(PointsInput)": PointsInput, "(Checkpoints)": Checkpoints, "(KeyValue|OneMachine)": KeyValue | OneMachine,
	} {
		program.Commands = append(program.Commands, Command{Usage: name, Uses: uses, Run: func(context.Context, *Call) error { return nil }})
	}
	promised.Check(t, "testdata/flags.txt", flagsUnder(program.withClusterCommands(nil).cobra(nil)), *record)
}

func flagsUnder(command *cobra.Command) []string {
	lines := promised.FlagLines(command.CommandPath(), command.Flags())
	for _, inner := range command.Commands() {
		lines = append(lines, flagsUnder(inner)...)
	}
	return lines
}
