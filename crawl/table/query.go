package table

import (
	"slices"
	"strings"
	"time"
)

// A Cell is one version of a column of a row.
type Cell struct {
	Row, Column string
	// Time is kept to the microsecond.
	Time  time.Time
	Value []byte
	// Gone says that the column has no value from this time on.
	Gone bool
}

// A Query selects cells. The zero value has the latest of every column, unless that is gone.
type Query struct {
	// These narrow the rows, unless they are empty. A Domain, such as "example.org", has that host's and its subdomains'.
	// A Prefix is that of rows or, if it starts with http:// or https://, of their URLs.
	Row, Prefix, Domain string
	// Columns are whole ones such as "meta:title", or families such as "meta".
	Columns []string
	// NoContents leaves out that family, which is large.
	NoContents bool
	// Since and At, unless zero, are the earliest time and the latest.
	Since, At time.Time
	// Versions above 1 is the most for each column, the latest first. Those include the cells that are gone.
	Versions int
}

func (q Query) keys() span {
	keys := startingWith(q.Prefix)
	if urls := prefixOfURLs(q.Prefix); urls != "" {
		place, _, _ := strings.Cut(Key(urls), " ")
		keys = startingWith(place)
	}
	if q.Row != "" && len(q.Columns) == 1 {
		keys = keys.within(startingWith(q.Row + "\x00" + q.Columns[0]))
	} else if q.Row != "" {
		keys = keys.within(rowSpan(q.Row))
	}
	if q.Domain != "" {
		keys = keys.within(domainSpan(q.Domain))
	}
	return keys
}

func (q Query) groups() []group {
	all := cellGroups
	return slices.DeleteFunc(all[:], func(g group) bool {
		return g == contents && q.NoContents || len(q.Columns) > 0 && !slices.ContainsFunc(q.Columns, func(column string) bool { return groupOf(column) == g })
	})
}

func (q Query) wants(column []byte) bool {
	for _, wanted := range q.Columns {
		if len(column) < len(wanted) || string(column[:len(wanted)]) != wanted {
			continue
		}
		colon := strings.IndexByte(wanted, ':')
		if len(column) == len(wanted) || colon < 0 && column[len(wanted)] == ':' || colon == len(wanted)-1 {
			return true
		}
	}
	return len(q.Columns) == 0
}
