package gap

import (
	"reflect"
	"strings"
	"testing"
)

const (
	figures = "Read Time:           6.25000\n" +
		"Build Time:          1.50000\n" +
		"Graph has 500 nodes and 2563 directed edges for degree: 5\n" +
		"Trial Time:          0.12500\n"
	rounds = "    0                0.78125\n" +
		"    1                0.12856\n"
)

func TestParse(t *testing.T) {
	want := Run{Nodes: 500, Edges: 2563, Rounds: 2, ReadSeconds: 6.25, BuildSeconds: 1.5, TrialSeconds: .125}
	want.Top = map[int]float64{0: 0.0125, 41: 7.5e-5}
	output := strings.Replace(figures, "Trial", rounds+"Trial", 1) + "0:0.0125\n41:7.5e-05\nAverage Time:        9.00000\n"
	if got, err := parse(output); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	for line := range strings.Lines(figures) {
		if _, err := parse(strings.Replace(output, line, "", 1)); err == nil {
			t.Errorf("no error without %q", line)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(figures + rounds)
	f.Fuzz(func(t *testing.T, output string) {
		if run, err := parse(output); err == nil && (!strings.Contains(output, "Trial Time:") || run.Rounds > strings.Count(output, "\n")+1) {
			t.Errorf("got %+v", run)
		}
	})
}
