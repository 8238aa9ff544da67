package frog

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/internal/input"
)

// A Row is one reference from its source to a target.
type Row struct {
	Kind Kind
	// Target is as the export spells it. Anchor is the alt text if there is no other.
	Target, Anchor string
	// Status is the target's, or 0.
	Status int
	// NoFollow says that Follow is false, or that Rel has nofollow, ugc or sponsored.
	NoFollow bool
}

// cells has the names that bulk exports use, then those of the Inlinks and
// Outlinks tabs, then the French ones. The column Target is the HTML attribute.
type cells struct {
	Type        string
	Source      string `also:"From"`
	Destination string `also:"To"`
	Anchor      string `optional:"true" also:"Anchor Text|Ancrage"`
	AltText     string `optional:"true" also:"Texte Alt"`
	StatusCode  string `optional:"true" also:"Code de statut"`
	Follow      []byte `optional:"true" also:"Suivre"` // nil only without the column
	Rel         string `optional:"true"`
}

func (c *cells) row(kind Kind, known bool) (Row, error) {
	row := Row{Kind: kind, Target: c.Destination, Status: statusOf(c.StatusCode)}
	row.Anchor = cmp.Or(page.Tidy(c.Anchor), page.Tidy(c.AltText))
	follow, readable := truthOf(string(c.Follow))
	row.NoFollow = readable && !follow || page.WithholdsRank([]byte(c.Rel))
	switch {
	case isBlank(c.Type):
		return row, fault(mendRow, "the row has no Type")
	case !known && !isBlank(c.Anchor):
		return row, fault(mendType, "the Type %s is not known, but the row has the anchor text of a hyperlink", input.Quote(c.Type))
	case known && kind == Other:
	case isBlank(c.Source):
		return row, fault(mendRow, "the %s row has no source", input.Quote(c.Type))
	case isBlank(c.Destination):
		return row, fault(mendRow, "the %s row has no destination", input.Quote(c.Type))
	case !utf8.ValidString(c.Source) || !utf8.ValidString(c.Destination):
		return row, fault("give --encoding, such as windows-1252", "the link from %s to %s is not UTF-8", input.Quote(c.Source), input.Quote(c.Destination))
	case kind == Hyperlink && c.Follow != nil && !readable:
		return row, fault("write true or false there, or export the links again", "the hyperlink's Follow is %s", input.Quote(c.Follow))
	}
	return row, nil
}

const (
	mendRow  = "fill the cell in, remove the row, or export the links again"
	mendType = "export the links with Screaming Frog's language set to English"
)

// fault leaves the place to the feed.
func fault(fix, format string, args ...any) error {
	return fmt.Errorf("%s\n  to mend: %s", fmt.Sprintf(format, args...), fix)
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// statusOf also reads the 200.0 that pandas writes in a column with gaps.
func statusOf(cell string) int {
	cell = strings.TrimSpace(cell)
	if mark := strings.IndexAny(cell, ".,"); mark >= 0 && strings.Trim(cell[mark+1:], "0") == "" {
		cell = cell[:mark]
	}
	if status, err := strconv.Atoi(cell); err == nil && 100 <= status && status <= 999 {
		return status
	}
	return 0
}
