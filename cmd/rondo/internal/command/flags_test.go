package command

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/internal/promised"
)

var record = promised.RecordFlag()

// Package app records those of worker and jobs, which it adds to any program.
func TestTheFlagsAreThoseRecorded(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), os.Args[0], "list-flags").Output()
	if err != nil {
		t.Fatal(err)
	}
	promised.Check(t, "testdata/flags.txt", strings.Split(strings.TrimSpace(string(listing)), "\n"), *record)
}

// withFlagLister keeps the set that each command is handed, to which app then adds the standard flags.
func withFlagLister(root app.Command) app.Command {
	sets := map[string]*pflag.FlagSet{}
	var watch func(above string, c *app.Command)
	watch = func(above string, c *app.Command) {
		path, own := above+strings.Fields(c.Usage)[0], c.Flags
		c.Flags = func(flags *pflag.FlagSet) {
			if sets[path] = flags; own != nil {
				own(flags)
			}
		}
		for i := range c.Commands {
			watch(path+" ", &c.Commands[i])
		}
	}
	watch("", &root)
	root.Commands = append(root.Commands, app.Command{Usage: "list-flags", Run: func(context.Context, *app.Call) error {
		for path, flags := range sets {
			fmt.Println(strings.Join(promised.FlagLines(path, flags), "\n"))
		}
		return nil
	}})
	return root
}
