package layout

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// Names returns what the program calls each site's inputs: what the file does or,
// if another site has an input at that place or around it, that behind "SITE:".
func (l *Layout) Names() [][]string {
	const several = -1
	holders, shared := map[string]int{}, map[string]bool{}
	for site, s := range l.Sites {
		for _, input := range s.Inputs {
			if holder, known := holders[files.Clean(input)]; known && holder != site {
				holders[files.Clean(input)] = several
			} else {
				holders[files.Clean(input)] = site
			}
		}
	}
	for input, site := range holders {
		for above, last := input, ""; above != last; above, last = files.Dir(above), above {
			if holder, known := holders[above]; known && (holder != site || site == several) {
				shared[input], shared[above] = true, true
			}
		}
	}
	names := make([][]string, len(l.Sites))
	for site, s := range l.Sites {
		names[site] = slices.Clone(s.Inputs)
		for i, input := range s.Inputs {
			if shared[files.Clean(input)] {
				names[site][i] = s.Name + ":" + input
			}
		}
	}
	return names
}

// SiteNames returns them in order.
func (l *Layout) SiteNames() (names []string) {
	for _, site := range l.Sites {
		names = append(names, site.Name)
	}
	return names
}

const siteName = `^[A-Za-z0-9_-]{1,64}$`

// CheckName returns an error unless a site may have the name.
func CheckName(name string) error {
	if !regexp.MustCompile(siteName).MatchString(name) {
		return fmt.Errorf("%s cannot name a site: a name has 1 to 64 of the letters A to Z and a to z, digits, - and _", input.Quote(name))
	}
	return nil
}
