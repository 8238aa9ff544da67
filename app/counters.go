package app

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// describeCounters puts a job's counters on one line, and leaves out those of 0.
func describeCounters(counters map[string]int64) string {
	var parts []string
	rest := maps.Clone(counters)
	for _, phase := range [][2]string{
		{"map_input", "read"}, {"map_output", "mapped"}, {"shuffle", "shuffled"},
		{"reduce_input", ""}, {"reduce_output", "reduced"}, {"spilled", "spilled"}, {"skipped", "skipped"},
	} {
		records, bytes := rest[phase[0]+"_records"], rest[phase[0]+"_bytes"]
		delete(rest, phase[0]+"_records")
		delete(rest, phase[0]+"_bytes")
		switch {
		case phase[1] == "":
			delete(rest, "reduce_input_keys")
		case records > 0 && bytes > 0:
			parts = append(parts, fmt.Sprintf("%s %s (%sB)", phase[1], short(records), short(bytes)))
		case records > 0:
			parts = append(parts, phase[1]+" "+short(records))
		case bytes > 0:
			parts = append(parts, phase[1]+" "+short(bytes)+"B")
		}
	}
	// A job's own come first, since a narrow terminal cuts the line.
	var own []string
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		own = append(own, fmt.Sprint(name, " ", rest[name]))
	}
	return strings.Join(append(own, parts...), ", ")
}

// short writes a count as 950, 12.3k or 4.0M.
func short(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	x, unit := float64(n)/1000, 0
	for ; x >= 999.95; unit++ {
		x /= 1000
	}
	return fmt.Sprintf("%.1f%c", x, "kMGTPE"[unit])
}
