// Package flagrecord lets tests compare a program's flags with those that it has promised.
package flagrecord

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

const path = "testdata/flags.txt"

// Lines describes a command's flags. A shorthand and each word of a choice have
// lines of their own, so that a new one is an addition, and no change.
func Lines(command string, flags *pflag.FlagSet) (lines []string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		for kind := range strings.SplitSeq(f.Value.Type(), "|") {
			lines = append(lines, fmt.Sprintf("%s --%s %s default %q", command, f.Name, kind, f.DefValue))
		}
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s --%s is also -%s", command, f.Name, f.Shorthand))
		}
	})
	return lines
}

// Flag defines -record, for [Compare].
func Flag() *bool { return flag.Bool("record", false, "add new flags to "+path) }

// Compare fails if lines differ from the package's record. With add, it records
// those that are new. It never removes one.
func Compare(t testing.TB, lines []string, add bool) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	gone, added := without(recorded, lines), without(lines, recorded)
	switch {
	case len(gone) > 0:
		t.Errorf("scripts rely on these flags of %s, so put them back as they were:\n%s", path, strings.Join(gone, "\n"))
	case add:
		if err := os.WriteFile(path, []byte(strings.Join(slices.Sorted(slices.Values(lines)), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	case len(added) > 0:
		t.Errorf("these flags are new. If they are to stay for good, run go test -run %s -record in this package:\n%s", t.Name(), strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
