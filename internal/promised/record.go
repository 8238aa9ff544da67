// Package promised lets tests hold the API and the flags to files that have a line for each promise.
package promised

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// RecordFlag defines -record, for [Check].
func RecordFlag() *bool { return flag.Bool("record", false, "add what is new to the record") }

// Check fails if lines differ from those in a file. With add, it records those that are new. It never removes one.
func Check(t testing.TB, path string, lines []string, add bool) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = Compare(strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), lines)
	}
	if add && errors.Is(err, errAddition) {
		err = os.WriteFile(path, []byte(strings.Join(slices.Sorted(slices.Values(lines)), "\n")+"\n"), 0o666)
	}
	if err != nil {
		t.Errorf("%s: %v", path, err)
	}
}

var errAddition = errors.New("ADDITION")

// Compare returns nil, or an error that starts with BREAK or ADDITION.
func Compare(recorded, now []string) error {
	gone, added := Without(recorded, now), Without(now, recorded)
	switch {
	case len(gone) > 0 && len(added) > 0:
		return fmt.Errorf("BREAK: programs may rely on these, so put them back as they were:%s\nThese are new:%s", Indented(gone), Indented(added))
	case len(gone) > 0:
		return fmt.Errorf("BREAK: programs may rely on these, so put them back:%s", Indented(gone))
	case len(added) > 0:
		return fmt.Errorf("%w: these break nothing, but must then stay for good:%s\nIf users need them, run this package's test with -record", errAddition, Indented(added))
	}
	return nil
}

// Without returns the lines that are not among others.
func Without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// Indented lists lines below a message.
func Indented(lines []string) string { return "\n\t" + strings.Join(lines, "\n\t") }
