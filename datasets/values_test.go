package datasets_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/internal/columns/columnstest"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/input"
)

var errStop = errors.New("stop here")

// listValues gives name=value for each row, and refuses the name stop.
func listValues(t *testing.T, path string) (got []string, err error) {
	t.Helper()
	file, err := input.Open(t.Context(), path, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	err = datasets.ReadValues(t.Context(), "f", file, "", func(string) bool { return false }, listInto(&got))
	return got, err
}

func listInto(got *[]string) func(string, float64, bool) error {
	return func(name string, value float64, given bool) error {
		if name == "stop" {
			return errStop
		}
		if given {
			name = fmt.Sprintf("%s=%v", name, value)
		}
		*got = append(*got, name)
		return nil
	}
}

func ExampleReadValues() {
	result := strings.NewReader(`{"node":"a","rank":0.75}` + "\n" + `{"node":"b","rank":0.25}`)
	known := func(name string) bool { return name == "a" || name == "b" }
	err := datasets.ReadValues(context.Background(), "ranks.jsonl", result, "", known, func(name string, rank float64, _ bool) error {
		fmt.Println(name, rank)
		return nil
	})
	fmt.Println(err)
	// Output:
	// a 0.75
	// b 0.25
	// <nil>
}

func TestSavedValuesReadBackExactly(t *testing.T) {
	names := []string{"007", "7", "=1+1", `{"a`, `say "é", \ 😀`, " a b ", "#x", "null"}
	values := []float64{0, math.SmallestNonzeroFloat64, math.MaxFloat64, 0.1 + 0.2}
	for i := len(names); i < 70_000; i++ { // more than one batch
		names = append(names, fmt.Sprint(i))
	}
	var want []string
	for i, name := range names {
		values = append(values, 1/float64(i+3))
		want = append(want, fmt.Sprintf("%s=%v", name, values[i]))
	}
	pairs := func(yield func(string, float64) bool) {
		for i, name := range names {
			if !yield(name, values[i]) {
				return
			}
		}
	}
	for _, name := range []string{"r.tsv", "r.csv", "r.jsonl.gz", "r.parquet", "r.arrow"} {
		path := filepath.Join(t.TempDir(), name)
		if err := table.Of("node", "rank", pairs).Save(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		if got, err := listValues(t, path); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %d rows, starting %q, and %v", name, len(got), got[:min(len(got), 9)], err)
		}
	}
}

func TestAnErrorFromEachNamesTheRow(t *testing.T) {
	for name, want := range map[string]string{"r.tsv": "f:2: ", "r.jsonl": "f:1: ", "r.parquet": "f: row 1: ", "r.arrow": "f: row 1: "} {
		path := filepath.Join(t.TempDir(), name)
		if err := table.Of("node", "depth", maps.All(map[string]int{"stop": 1})).Save(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		if _, err := listValues(t, path); !errors.Is(err, errStop) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestValuesThatDuckDBWrites(t *testing.T) {
	for query, want := range map[string]string{
		`'x' AS label, 0.5 AS "Rank", 7 AS "Node"`:    "[7=0.5] <nil>",
		"3 AS weight, 'a' AS node":                    "[a=3] <nil>",
		"'a' AS node":                                 "[a] <nil>",
		"'a' AS id, 1 AS rank":                        `has no column "node"`,
		"'a' AS node, 1 AS hub, 2 AS authority":       "does not say which column",
		"'a' AS node, 'b' AS label":                   `holds text|is not a number`,
		"'' AS node, 1 AS rank":                       "row 1: the node is empty|is not a name",
		"NULL::TEXT AS node, 1 AS rank":               "row 1: the node is null|is not a name",
		"'a' AS node, unnest([1, NULL]) AS rank":      "row 2: the value is null|f:2: the value",
		"'a' AS node, unnest([1, 2, -1]) AS pagerank": "row 3: the value -1 must be|f:3: the value -1 must be",
	} {
		dir := t.TempDir()
		columnstest.DuckDB(t, dir, fmt.Sprintf("COPY (SELECT %s) TO 'r.parquet'; COPY (SELECT %[1]s) TO 'r.jsonl' (FORMAT json)", query))
		wants := strings.Split(want, "|")
		for i, name := range []string{"r.parquet", "r.jsonl"} {
			if got := fmt.Sprint(listValues(t, filepath.Join(dir, name))); !strings.Contains(got, wants[i%len(wants)]) {
				t.Errorf("%s of %s: got %s, want %s", name, query, got, want)
			}
		}
	}
}

func TestJSONLinesAndTheirLookalikes(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF\r\n{ \"node\": \"a\", \"rank\": 1 }\r\n\r\n{\"rank\":2,\"node\":\"b\"}": "[a=1 b=2] <nil>",
		"{\"node\":\"a\"}\n{\"node\":\"b":                                               "f:2: ",
		"{\"node\":\"\xff\"}":                                                           "in UTF-8",
		"{\"known\"}\nb":                                                                `[{"known"} b] <nil>`,
		"PAR1 2\n":                                                                      "[PAR1=2] <nil>",
	} {
		var got []string
		err := datasets.ReadValues(t.Context(), "f", strings.NewReader(text), "", func(name string) bool { return name == `{"known"}` }, listInto(&got))
		if all := fmt.Sprint(got, err); !strings.Contains(all, want) {
			t.Errorf("%q: got %s, want %s", text, all, want)
		}
	}
}
