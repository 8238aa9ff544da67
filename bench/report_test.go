package main

import (
	"strings"
	"testing"
)

func TestSpread(t *testing.T) {
	for want, values := range map[spread][]float64{
		{7, 7, 7}:   {7},
		{1, 2, 90}:  {90, 1, 2},
		{1, 2.5, 9}: {3, 9, 1, 2},
	} {
		if got := spreadOf(values, func(v float64) float64 { return v }); got != want {
			t.Errorf("%v: got %v, want %v", values, got, want)
		}
	}
}

func expectRows(t *testing.T, found results, rows ...string) {
	t.Helper()
	text := report{Results: found}.markdown()
	for _, row := range rows {
		if !strings.Contains(text, "\n"+row+"\n") {
			t.Errorf("no row %s in\n%s", row, text)
		}
	}
}
