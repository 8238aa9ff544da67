package rows

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func TestNotation(t *testing.T) {
	for _, c := range []struct{ seen, field, want string }{
		{"", "-.5", "-0.5"},
		{"", "1,5E+03", "1500"},
		{"", "0,125", "0.125"},
		{"", "1234,567", "1234.567"},
		{"", "1.250", "1.25"},
		{"0,5", "1,250", "1.25"},
		{"", "1,250", "ambiguous"},
		{"2,750", "1,250", "ambiguous"},
		{"0.5", "1,250", "ambiguous"},
		{"0,5", "1.250", "ambiguous"},
		{"", "1,234.5", "not a number"},
		{"", "1_000", "not a number"},
		{"", "0x1p2", "not a number"},
		{"", ".", "not a number"},
		{"", "", "missing"},
		{"", "1e400", "too large"},
		{"", "1e-400", "too small"},
	} {
		var n Notation
		n.Observe([]byte(c.seen))
		value, err := n.Parse([]byte(c.field))
		if err == nil && fmt.Sprint(value) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q after %q gave %v, %v; want %s", c.field, c.seen, value, err, c.want)
		}
	}
}

func FuzzParseShort(f *testing.F) {
	for _, field := range []string{"0.1", "5.", ",3", "999999999999999", "0.0000000000007", "123456.78901234"} {
		f.Add(field)
	}
	f.Fuzz(func(t *testing.T, field string) {
		got, ok := parseShort([]byte(field))
		if want, err := strconv.ParseFloat(strings.ReplaceAll(field, ",", "."), 64); ok && (err != nil || got != want) {
			t.Errorf("%q gave %v, but strconv gives %v, %v", field, got, want, err)
		}
	})
}
