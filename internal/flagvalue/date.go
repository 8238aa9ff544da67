package flagvalue

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// Date is a flag for a day or a moment, in UTC unless it says otherwise. A day
// stands for its start or, if it is a deadline, for its end.
func Date(to *time.Time, isDeadline bool) pflag.Value { return &date{to: to, isDeadline: isDeadline} }

type date struct {
	to         *time.Time
	isDeadline bool
	given      string
}

func (d *date) String() string { return d.given }
func (d *date) Type() string   { return "date" }

func (d *date) Set(given string) error {
	text := strings.ToUpper(strings.Join(strings.Fields(strings.NewReplacer("/", "-", ",", " ").Replace(given)), " "))
	text = strings.Replace(text, " UTC", "Z", 1)
	layouts := []string{"2006-1-2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006"}
	days := len(layouts)
	for _, clock := range []string{"T15:04:05", " 15:04:05", "T15:04", " 15:04"} {
		for _, zone := range []string{"", "Z07:00", " Z07:00", "Z0700"} {
			layouts = append(layouts, "2006-1-2"+clock+zone)
		}
	}
	for i, layout := range append(layouts, "20060102150405") {
		if t, err := time.Parse(layout, text); err == nil && t.Unix() > 0 {
			if *d.to, d.given = t, given; i < days && d.isDeadline {
				*d.to = t.Add(24*time.Hour - time.Microsecond)
			}
			return nil
		}
	}
	return errors.New("give a date after 1970 with the year first, as in 2026-05-15 or 2026-05-15T12:00:00Z, since 01/02 could be January or February")
}
