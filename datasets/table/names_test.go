package table_test

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows/readtest"
	"github.com/rondo/rondo/datasets/table"
)

func TestMain(m *testing.M) {
	readtest.FixSeed()
	m.Run()
}

// edgesOf takes source, target, source, target, and so on.
func edgesOf(ends ...string) table.Table {
	return table.Table{
		Columns: []table.Column{{Name: "source"}, {Name: "target"}},
		Fill: func(rows *table.Rows) error {
			for edge := range slices.Chunk(ends, 2) {
				rows.Text([]byte(edge[0]))
				rows.Text([]byte(edge[1]))
				if err := rows.End(); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func oneRow(nameColumn, valueColumn, name string) table.Table {
	return table.Of(nameColumn, valueColumn, maps.All(map[string]float64{name: 1}))
}

func TestCSVCells(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@a": "'@a", "-": "'-", "-1.5": "'-1.5", "''+a": "'''+a", "'-5": "''-5", "\ta": "'\ta", "\ra": "\"'\ra\"",
		"-5": "-5", "+5": "+5", "'a": "'a", "a=b": "a=b", "a b": "a b", "\xff": "\xff",
		"": `""`, "a,b": `"a,b"`, `a"`: `"a"""`, " a": `" a"`, "a\t": "\"a\t\"", "#a": `"#a"`, "%41": `"%41"`, "\ufeffa": "\"\ufeffa\"",
	} {
		if got, err := written(oneRow("=word", "n", text), table.CSV); string(got) != "'=word,n\n"+want+",1\n" {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRefusalsSuggestAFormatThatWorks(t *testing.T) {
	for _, c := range []struct {
		table           table.Table
		refuses, remedy table.Format
	}{
		{oneRow("word", "n", "a\tb"), table.TSV, table.CSV},
		{oneRow("node", "rank", "a\x00"), table.CSV, table.JSONLines},
		{edgesOf("# a", "b"), table.TSV, table.CSV},
		{edgesOf("a", `"b"`), table.TSV, table.CSV},
		{edgesOf("a", ""), table.TSV, table.JSONLines},
		{edgesOf("1", "2", "source", "target"), table.CSV, table.Parquet},
		{edgesOf("a", "\xff"), table.JSONLines, table.CSV},
		{edgesOf("a", "\xff"), table.Parquet, table.CSV},
		{edgesOf("\xc3", "b", "\xa9", "b"), table.Arrow, table.CSV}, // together they would be UTF-8
		{tableOf(row{float: math.NaN()}), table.JSONLines, table.CSV},
		{tableOf(row{float: math.Inf(1)}), table.JSONLines, table.Parquet},
	} {
		data, err := written(c.table, c.refuses)
		if _, again := written(c.table, c.remedy); err == nil || !strings.Contains(err.Error(), "."+string(c.remedy)) || len(data) > 0 || again != nil {
			t.Errorf("%s gave %q, %v; and %s gave %v", c.refuses, data, err, c.remedy, again)
		}
	}
}

func TestTSVRefusesNoMoreThanItMust(t *testing.T) {
	for _, fine := range []table.Table{oneRow("word", "count", "\x00\xff"), oneRow("node", "rank", `"a"`), oneRow("node", "rank", "# a"), edgesOf("#a", "# b")} {
		if _, err := written(fine, table.TSV); err != nil {
			t.Error(err)
		}
	}
}

func TestNamesComeBackOrAreRefused(t *testing.T) {
	pieces := []string{
		"a", "5", "0", " ", `"`, "'", "=", "+", "-", "@", "#", "# ", "%", ",", ";", "é", "\xff", "\ufeff",
		"\t", "\r", "\n", "\x00", "", "source", "target", "node", "sep=",
	}
	name := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]table.Format{table.TSV, table.CSV}).Draw(t, "format")
		var ends, edges []string
		for names := range slices.Chunk(rapid.SliceOfN(name, 40, 40).Draw(t, "names"), 2) {
			data, err := written(edgesOf(append(ends, names...)...), format)
			if err == nil {
				ends, edges = append(ends, names...), append(edges, names[0]+">"+names[1])
				readtest.Reader(delimited.ReadEdges).Text(t, string(data), delimited.Options{}).Has(t, edges...)
			} else if format == table.CSV && !slices.Contains(names, "") && !strings.Contains(names[0]+names[1], "\x00") && names[0] != "source" {
				t.Fatalf("%q: %v", names, err)
			}
			checkRankComesBack(t, names[0], format)
		}
	})
}

func checkRankComesBack(t *rapid.T, name string, format table.Format) {
	data, err := written(oneRow("node", "rank", name), format)
	if err != nil {
		return
	}
	got := map[string]float64{}
	err = delimited.ReadValues(t.Context(), "f", bytes.NewReader(data), delimited.Options{},
		func(other string) bool { return other == name },
		func(name string, value float64, _ bool) error { got[name] = value; return nil })
	if err != nil || len(got) != 1 || got[name] != 1 {
		t.Fatalf("%q gave %v, %v", data, got, err)
	}
}
