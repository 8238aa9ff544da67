package flagvalue

import (
	"testing"
	"time"
)

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-05-03T23:59:59.999999Z": {"2026-05-03", " 2026/5/3 ", "2026.05.03", "20260503", "3 may 2026", "May 3, 2026", "03-May-2026"},
		"2026-05-03T10:30:00Z":        {"2026-05-03T10:30:00Z", "2026-05-03 10:30", "2026-05-03t12:30+02:00", "2026-05-03 10:30:00 UTC", "20260503103000"},
		"":                            {"", "03/05/2026", "3.5.2026", "26-05-03", "2026-05", "2026-02-30", "yesterday", "1969-12-31", "0001-01-01"},
	} {
		for _, given := range spellings {
			var at time.Time
			if err := Date(&at, true).Set(given); (err != nil) != (want == "") || err == nil && at.UTC().Format(time.RFC3339Nano) != want {
				t.Errorf("%q: got %v (%v), want %s", given, at, err, want)
			}
		}
	}
}
