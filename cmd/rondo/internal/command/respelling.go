package command

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/pagerank"
)

// warnOfRespelling looks for a node that is gone and new only because a spreadsheet has saved its name again.
func warnOfRespelling(call *app.Call, moves []pagerank.Move) {
	bare := func(name string) string {
		return strings.TrimLeft(strings.TrimSpace(strings.ReplaceAll(norm.NFKC.String(name), `"`, "")), "'0")
	}
	gone := map[string]string{}
	for _, m := range moves {
		if m.NewPosition == 0 {
			gone[bare(m.Name)] = m.Name
		}
	}
	for _, m := range moves {
		if m.OldPosition > 0 {
			continue
		}
		if old, found := gone[bare(m.Name)]; found {
			call.Warnf("%+q is gone and %+q is new; if a spreadsheet has changed such names, compare the files as rondo wrote them", old, m.Name)
			return
		}
	}
}
