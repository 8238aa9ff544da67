package cells

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/internal/rows"
)

func TestGridLosesNoNumbersInSilence(t *testing.T) {
	pieces := []string{"0", "1", "2", "1.5", "x", "y", "NA", ",", ",", ";", " ", "\t", "\"", "#", "\n", "\n", "\n", "\r", "sep=;", "\uFEFF"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "text"), "")
		o := GridOptions{NoHeader: rapid.Bool().Draw(t, "no header"), IsHeader: func([][]byte) bool { return false }}
		g, err := GuessGrid(rows.NewReader("p", strings.NewReader(text)), o)
		if err != nil || g == nil || len(g.Warnings) > 0 || g.Count.Line > 0 {
			return
		}
		for _, row := range rows.Split(g.Dialect, []byte(text[:g.Start]), true) {
			if allNumbers(row.Fields) {
				t.Fatalf("%q of %q is skipped", row.Text, text)
			}
		}
	})
}

func TestADoubtfulCommaIsNamedBelowManyComments(t *testing.T) {
	for _, comments := range []int{0, 998, 999} {
		text := strings.Repeat("# note\n", comments) + "x,y\n1,05\n2,10\n3,15\n"
		_, err := GuessGrid(rows.NewReader("p", strings.NewReader(text)), GridOptions{})
		if want := fmt.Sprintf(`p:%d: "1,05" could be two numbers`, comments+2); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
