package delimited

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func readNames(t tester, text string, o Options) (names []string, err error) {
	err = ReadNames(t.Context(), "f", strings.NewReader(text), o, func(name []byte) error {
		names = append(names, string(name))
		return nil
	})
	return names, err
}

// readValues returns "name" or "name=value" for each row.
func readValues(t tester, text string, o Options, nodes []string) (entries []string, err error) {
	known := func(name string) bool { return slices.Contains(nodes, name) }
	err = ReadValues(t.Context(), "f", strings.NewReader(text), o, known, func(name string, value float64, given bool) error {
		if given {
			name += fmt.Sprint("=", value)
		}
		entries = append(entries, name)
		return nil
	})
	return entries, err
}

var someNodes = []string{"1", "2", "a", "é", "page", "#go", "New York", "Apollo", "Apollo 11", "Paris, Texas"}

func TestReadNames(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "",
		"007\r\n7\r\n":                "007 + 7",
		"New York\nParis, Texas\n1 2": "New York + Paris, Texas + 1 2",
		"# note\n####\n\n a \n# note\n#go\n%41\n": "a + #go + %41",
		"\" a \"\n\"say \"\"hi\"\"\"\n":           ` a  + say "hi"`,
		"Id\n1\n2\n":                              "1 + 2",
		"node\n#go\nnode\n":                       "#go + node",
		"My nodes\n\nid\n5\n":                     "5",
		"My nodes\n\nName\nann\n":                 "ann",
		"My nodes\nas of May\nid\n5\n6\n":         "5 + 6",
		"ann\nname\nbob\n":                        "ann + name + bob",
		"ann\n\nname\n\nbob\n":                    "ann + name + bob",
		"Label,Id\n\"a, b\",1\n":                  "1",
		"People\n\nname;city\nann;Oslo\n":         "ann",
		"node\trank\n#go\t0.5\n\"a, b\"\t0.5\n":   "#go + a, b",
		"Page rank\nAnn Lee\n":                    "Page rank + Ann Lee",
		"x\nname,value\ny\n":                      "x + name,value + y",
		"x\nname,city\ny\n":                       "x + name,city + y",

		inUTF16("\ufeffé\r\n", binary.LittleEndian): "é",
	} {
		if got, err := readNames(t, text, Options{}); err != nil || strings.Join(got, " + ") != want {
			t.Errorf("%q gave %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestReadValues(t *testing.T) {
	for text, want := range map[string]string{
		"1\n2 3\na\t0\n":                             "1 + 2=3 + a=0",
		"1,2\r\n2, 0.5\r\na,\r\n,\r\n":               "1=2 + 2=0.5 + a",
		"sep=;\n1;2,5\n2;1,250\n":                    "1=2.5 + 2=1.25",
		"1,\"2,5\"\n\"a\",\"3\"\n":                   "1=2.5 + a=3",
		"New York 2\nParis, Texas\nParis, Texas,3":   "New York=2 + Paris, Texas + Paris, Texas=3",
		"Apollo 11\nApollo 12\nApollo 11 2\n":        "Apollo 11 + Apollo=12 + Apollo 11=2",
		"#note\n#go 2\n# note\n#go\n":                "#go=2 + #go",
		"gone 2\nlong gone\n":                        "gone=2 + long gone",
		"1,2,3\n":                                    "1,2=3", // not 1 with a decimal comma
		"page\na\n":                                  "page + a",
		"My seeds\n\nid\n1\n":                        "1",
		"seed\na\n":                                  "a",
		"node weight\na 2\n":                         "a=2",
		"Seeds\n\nWeight;Name\n2,5;a\n;1\n":          "a=2.5 + 1",
		"id,share\n1,2\n":                            "1=2",
		"id,label,score\n1,x,2\n":                    "1=2",
		"node\trank\n1\t0.5\n \na \t 1e-07\n":        "1=0.5 + a=1e-07",
		"node\trank\n\"Paris, Texas\"\t0,5\n":        "Paris, Texas=0.5",
		"node\trank\tlabel\tscore\n\"x\t0.5\ty\t3\n": `"x=0.5`,
	} {
		if got, err := readValues(t, text, Options{}, someNodes); err != nil || strings.Join(got, " + ") != want {
			t.Errorf("%q gave %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestEncodingAppliesToAllButResults(t *testing.T) {
	if got, err := readNames(t, "\xe9\n", Options{Encoding: "windows-1252"}); err != nil || !slices.Equal(got, []string{"é"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, text := range []string{"\xe9 1\n", "node,weight\n\xe9,1\n", "node\trank\né\t1\n", "node,rank\né,1\n"} {
		if got, err := readValues(t, text, Options{Encoding: "windows-1252"}, someNodes); err != nil || !slices.Equal(got, []string{"é=1"}) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

type badList struct {
	text  string
	line  int64
	cause string
}

func TestBadNames(t *testing.T) {
	for _, c := range []badList{
		{"a\nb\tc\n", 2, "more than one field"},
		{"# note\n#go\n", 2, "a name or a comment"},
		{"id,label\n1,a\n,b\n", 3, "read as: separated by commas, header on line 1, names in column 1"},
		{"a\n\"b\n", 2, "never closed"},
		{"a\nb\x00\n", 2, "NUL"},
		{"a\n" + strings.Repeat("x", 3<<20), 2, "limit of 2 MiB"},
		{inUTF16("\ufeffa\nb", binary.BigEndian) + "c", 2, "not valid"},
	} {
		_, err := readNames(t, c.text, Options{})
		expectFault(t, err, c.line, c.cause)
	}
}

func TestBadValues(t *testing.T) {
	for _, c := range []badList{
		{"1 1\n2 -1\n", 2, "not negative"},
		{"1 NaN\n", 1, "finite"},
		{"1\tinf\n", 1, "finite"},
		{"a much\n", 1, `"much" is not a number`},
		{"a;1,250\n", 1, "ambiguous"},
		{"node\trank\n1\t0.5\n2", 3, "missing"},
		{"node,rank\n1,0,5\n", 2, "more fields than the header"},
		{"# note\nrank,node,score\n1,a,0.5\n", 2, "which column holds the values"},
		{"node,share,year\na,0.5,2024\n", 1, "which column holds the values"},
	} {
		_, err := readValues(t, c.text, Options{}, someNodes)
		expectFault(t, err, c.line, c.cause)
	}
}

func TestCallersErrorGetsFileAndLine(t *testing.T) {
	const text = "# note\n\na\nb\n"
	refused := errors.New("refused")
	for _, err := range []error{
		ReadNames(t.Context(), "f", strings.NewReader(text), Options{}, func([]byte) error { return refused }),
		ReadValues(t.Context(), "f", strings.NewReader(text), Options{},
			func(string) bool { return true }, func(string, float64, bool) error { return refused }),
	} {
		if expectFault(t, err, 3); !errors.Is(err, refused) {
			t.Errorf("%v does not wrap the caller's error", err)
		}
	}
}

func FuzzLists(f *testing.F) {
	for _, text := range []string{"a\n#go 2\n", "node\trank\n\"a\t0.5\n", "node,x\n'=a,1\n", "T\nWeight;Id\n1,5;\"a\"\n", "1,\"2,5\"\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		names, namesErr := readNames(t, text, Options{})
		if slices.Contains(names, "") {
			t.Fatalf("an empty name in %q", names)
		}
		known := func(name string) bool { return slices.Contains(someNodes, name) }
		valuesErr := ReadValues(t.Context(), "f", strings.NewReader(text), Options{}, known, func(name string, value float64, _ bool) error {
			if name == "" || !(value >= 0 && value <= math.MaxFloat64) {
				t.Errorf("%q has the value %v", name, value)
			}
			return nil
		})
		for _, err := range []error{namesErr, valuesErr} {
			if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.HasPrefix(err.Error(), "f: ")) {
				t.Errorf("no file and line in: %v", err)
			}
		}
	})
}
