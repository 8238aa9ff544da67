package page

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestCollectingStopsAtMaxLinks(t *testing.T) {
	var p Parser
	for _, links := range []int{MaxLinks - 1, MaxLinks + 10} {
		got := p.Parse([]byte(strings.Repeat("<a href=x>", links)), "")
		if want := min(links, MaxLinks); len(got.Links) != want {
			t.Errorf("got %d of %d links, want %d", len(got.Links), links, want)
		}
	}
}

// At these sizes, quadratic work would not finish.
func TestHostilePagesTakeLittleMemory(t *testing.T) {
	const n = 300_000
	numbered := func(format string) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	for name, start := range map[string]string{
		"nesting":    "<p><button>" + strings.Repeat("<div>", n) + strings.Repeat("</p></b><li>", n),
		"tables":     strings.Repeat("<table><td>", n),
		"templates":  strings.Repeat("<template>", n) + strings.Repeat("<a href=n></template>", n),
		"SVG":        strings.Repeat("<svg>", n) + strings.Repeat("</g>", n),
		"names":      numbered("<x%d>"),
		"attributes": "<a " + numbered("x%d=y ") + ">",
		"comment":    "<!--" + strings.Repeat("->", n) + "-->",
		"script":     "<script>" + strings.Repeat("<!--<script>-->", n) + "</script>",
		"value":      "<base href=" + strings.Repeat("\x00", 20*n) + ">",
		"text":       strings.Repeat("\xff<", 10*n) + "<p>",
	} {
		doc := []byte(start + "<a href=x>")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := new(Parser).Parse(doc, "")
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; summary(got.Links) != "x=" || allocated > 8<<20 {
			t.Errorf("%s: got %.50q, and allocated %d bytes", name, summary(got.Links), allocated)
		}
	}
}
