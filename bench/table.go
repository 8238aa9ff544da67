package main

import (
	"fmt"
	"math"
	"strings"
)

// A table is Markdown.
type table struct{ strings.Builder }

func newTable(headings ...any) *table {
	t := new(table)
	t.row(headings...)
	t.WriteString(strings.Repeat("| --- ", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(t, "| %v ", cell)
	}
	t.WriteString("|\n")
}

func twoPlaces(value float64) string { return fmt.Sprintf("%.2f", value) }

// targets is a table of ratios, each judged against its target.
type targets struct{ *table }

func newTargets() targets {
	return targets{newTable("Input", "Ratio", "Measured", "Target", "Met")}
}

func (t targets) atLeast(input, what string, ratio, target float64) {
	t.judge(input, what, ratio, fmt.Sprint("at least ", target), ratio >= target)
}

func (t targets) atMost(input, what string, ratio, target float64) {
	t.judge(input, what, ratio, fmt.Sprint("at most ", target), ratio <= target)
}

func (t targets) judge(input, what string, ratio float64, target string, met bool) {
	t.row(input, what, twoPlaces(ratio), target, map[bool]string{true: "yes", false: "**no**"}[met])
}

// threeDigits never has an exponent, so it keeps all the digits of a large value.
func threeDigits(value float64) string {
	if value <= 0 {
		return "0"
	}
	return fmt.Sprintf("%.*f", max(0, 2-int(math.Floor(math.Log10(value)))), value)
}
