package rows

import (
	"encoding/csv"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func fieldsOf(sample []Row) [][]string {
	var table [][]string
	for _, row := range sample {
		var fields []string
		for _, field := range row.Fields {
			fields = append(fields, string(field))
		}
		table = append(table, fields)
	}
	return table
}

func TestSplit(t *testing.T) {
	comma, tab := Dialect{Delimiter: ','}, Dialect{Delimiter: '\t'}
	for _, c := range []struct {
		dialect Dialect
		text    string
		want    [][]string
	}{
		{comma, "a, b ,\r\nc\rd", [][]string{{"a", "b", ""}, {"c"}, {"d"}}},
		{comma, `"a""b" , " c,""",d"e`, [][]string{{`a"b`, ` c,"`, `d"e`}}},
		{comma, "\"a\r\nb\",c\n\"d\"\"\",e\n", [][]string{{"a\r\nb", "c"}, {`d"`, "e"}}},
		{comma, "# \"a\n#\n ,\n#b,c\n", [][]string{{"#b", "c"}}},
		{tab, "\"a\"b\t\t c\n", [][]string{{`"a"b`, "", "c"}}},
		{Dialect{Delimiter: Blanks}, " a \t \"b c\"\td \n", [][]string{{"a", "b c", "d"}}},
		{Dialect{Delimiter: WholeLine}, " a, b \n", [][]string{{"a, b"}}},
		{Dialect{Delimiter: '\t', Raw: true}, "# a\t \"b\"\n", [][]string{{"# a", ` "b"`}}},
		{Dialect{Delimiter: '\t', Verbatim: 2}, "\"a\t b\n\"c\"\"\"\td\n\"e\tf\"\t g\n", [][]string{{`"a`, " b"}, {`c"`, "d"}, {"e\tf", "g"}}},
	} {
		if got := fieldsOf(Split(c.dialect, []byte(c.text), true)); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q gave %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRowThatMayGoOnIsLeft(t *testing.T) {
	for _, rest := range []string{"b", "b\r", "\"b\n", "\"b\n\""} {
		s := NewScanner(Dialect{Delimiter: ','}, []byte("a\n"+rest), false)
		if !s.Next() || s.Next() || s.Err() != nil || string(s.Rest()) != rest {
			t.Errorf("left %q with %v, want %q", s.Rest(), s.Err(), rest)
		}
	}
}

// FuzzSplit keeps to the text for which encoding/csv has the same rules.
func FuzzSplit(f *testing.F) {
	f.Add("a,\"b\"\"\n,c\"\n\n,\nd")
	f.Add("\"\",\"\"\"\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		got := fieldsOf(Split(Dialect{Delimiter: ','}, []byte(text), true))
		oracle := csv.NewReader(strings.NewReader(text))
		oracle.FieldsPerRecord = -1
		records, err := oracle.ReadAll()
		if err != nil || strings.ContainsAny(text, " \t\r#\x00\ufeff") || len(text) > sampleRows {
			return
		}
		var want [][]string
		for _, record := range records {
			if strings.Join(record, "") != "" {
				want = append(want, record)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	})
}

func TestSeparatorHint(t *testing.T) {
	for line, want := range map[string]string{"sep=;": ";", `"SEP=|"`: "|", "sep=": "\x00", "sep=a": "", "sep=;;": "", "a;b": ""} {
		var got string
		if d, ok := SeparatorHint([]byte(line)); ok {
			got = fmt.Sprintf("%c", d)
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}
