package promised

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// FlagLines describes a command's flags. A shorthand and each word of a choice have
// lines of their own, so that a new one is an addition, and no change.
func FlagLines(command string, flags *pflag.FlagSet) (lines []string) {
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
