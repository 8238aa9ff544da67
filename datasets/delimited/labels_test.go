package delimited

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/input"
)

// readLabels returns "id=label" for each row.
func readLabels(t tester, r io.Reader) (pairs []string, err error) {
	err = ReadLabels(t.Context(), "f", r, Options{}, func(id, label []byte) error {
		if len(id) == 0 || len(label) == 0 {
			t.Fatalf("the id %q has the label %q", id, label)
		}
		pairs = append(pairs, string(id)+"="+string(label))
		return nil
	})
	return pairs, err
}

func TestPublicLabels(t *testing.T) {
	got, err := readLabels(t, openPublic(t, "tables/got-s1-nodes.csv"))
	if err != nil || len(got) != 126 || got[0] != "ADDAM_MARBRAND=Addam" {
		t.Errorf("%d labels, %v: %.80s", len(got), err, fmt.Sprint(got))
	}
}

func TestLabels(t *testing.T) {
	for text, want := range map[string]string{
		"0\tcom.example\n1\torg.example.www\n":                      "0=com.example|1=org.example.www",
		"0\tcom.example\t12\n1\tid.name\t1\n":                       "0=com.example|1=id.name",
		"0\tid\n1\tname\n":                                          "0=id|1=name",
		"LABEL;timeset;Name;ID\nOslo;;x;7\n;;y;8\n":                 "7=Oslo|8=8",
		"Id,Label,Size\n1\n2,\"Paris, Texas\",3\n":                  "1=1|2=Paris, Texas",
		"Towns\n\nnode id,title\n1,a\nnode id,title\n":              "1=a",
		"root\ta\t3\n1\tb\t1\n":                                     "root=a|1=b",
		"name,label\na,b\n":                                         "a=b",
		"code,name\nOSL,Oslo\n":                                     "OSL=Oslo",
		"town,id\nOslo,7\n":                                         "7=Oslo",
		"Airports\nnumber,town\n1,Oslo\n2,\n":                       "1=Oslo|2=2",
		"# towns\nOSL,Oslo\nTXL,Berlin Tegel\n":                     "OSL=Oslo|TXL=Berlin Tegel",
		"sep=;\na;b,c\n":                                            "a=b,c",
		"1;Paris, Texas\n2;Rome, Ohio\n":                            "1=Paris, Texas|2=Rome, Ohio",
		"1 Paris, Texas\n2 \"New York\"\n3\n":                       "1=Paris, Texas|2=New York|3=3",
		"id name\n1 New York\n2 Oslo\n":                             "1=New York|2=Oslo",
		"1\t\"Heroes\" (song)\n":                                    `1="Heroes" (song)`,
		inUTF16("\uFEFFId\tLabel\r\n1\tMalmö", binary.LittleEndian): "1=Malmö",
	} {
		if got, err := readLabels(t, strings.NewReader(text)); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestLabelFaults(t *testing.T) {
	for _, c := range []struct {
		text   string
		line   int64
		phrase string
	}{
		{"Id,Size,Colour\n1,2,red\n", 1, "which column holds the labels"},
		{"Id,Label\n1,Paris, Texas\n", 2, "more fields than the header"},
		{"1,Oslo\n2,Paris, Texas\n", 2, "quote labels"},
		{"Id,Label\n,Oslo\n", 2, "no name in column 1"},
		{"1\ta\n\tb\n", 2, "has no id"},
		{"1\ta\n2\tb\n3", 3, "cut short"},
		{"a\nb\n", 1, "no label"},
	} {
		_, err := readLabels(t, strings.NewReader(c.text))
		expectFault(t, err, c.line, c.phrase)
	}
	err := ReadLabels(t.Context(), "f", strings.NewReader("Id,Label\n1,a\n"), Options{}, func(_, _ []byte) error { return errors.New("taken") })
	expectFault(t, err, 2, "taken")
}

func TestLabelsComeBackFromCSV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text bytes.Buffer
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune("\t,;")).Draw(t, "delimiter")
		columns := []int{0, 1, 2}
		var table [][]string
		if rapid.Bool().Draw(t, "header") {
			columns = rapid.Permutation(columns).Draw(t, "columns")
			table = append(table, []string{"Id", "Label", "Degree"})
		}
		var want []string
		for i, label := range rapid.SliceOfN(rapid.StringMatching(`[a-cé"][a-c ,;"\n]{0,6}[a-c,]`), 1, 20).Draw(t, "labels") {
			table, want = append(table, []string{fmt.Sprint(i), label, "3"}), append(want, fmt.Sprint(i, "=", label))
		}
		for _, row := range table {
			if err := w.Write([]string{row[columns[0]], row[columns[1]], row[columns[2]]}); err != nil {
				t.Fatal(err)
			}
		}
		w.Flush()
		if got, err := readLabels(t, strings.NewReader(text.String())); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gave %q, %v", text.String(), got, err)
		}
	})
}

func FuzzReadLabels(f *testing.F) {
	for _, text := range []string{"0\ta.b\t3\n", "Title\nLabel;Id\n\"a\nb\";1\n", "1 New York\n2\n", "sep=|\nx|y\n1|\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := readLabels(t, strings.NewReader(text)); err != nil && !errors.As(err, new(*input.Error)) {
			t.Fatalf("no place is given in %v", err)
		}
	})
}

func BenchmarkReadLabels(b *testing.B) {
	text := benchText("%d\tcom.example-%d.www\n", 5e8)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := ReadLabels(b.Context(), "f", bytes.NewReader(text), Options{}, func(_, _ []byte) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/benchLines, "ns/line")
}
