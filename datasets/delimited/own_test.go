package delimited

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOwnCSV(t *testing.T) {
	runEdgeCases(t, []edgeCase{
		{"formulas", "source,target\n'=a,'+b\n'-1.5,'@d\n'\te,\"'\rf\"\n", Options{}, "=a>+b + -1.5>@d + \te>\rf"},
		{"one apostrophe only", "source,target,weight\n''=a,''-5,2\n", Options{Weight: "weight"}, "'=a>'-5=2"},
		{"never escaped", "source,target\n'-5,'+5\n'a,'\n", Options{}, "'-5>'+5 + 'a>'"},
		{"a sign alone", "source,target\n'-,-5\n", Options{Delimiter: ","}, "->-5"},
		{"saved again with a mark", "\ufeffsource,target\r\n'=a,b\r\n", Options{}, "=a>b"},
		{"another case", "Source,Target\n'=a,b\n", Options{}, "'=a>b"},
		{"another column", "source,target,kind\n'=a,b,c\n", Options{}, "'=a>b"},
		{"another delimiter", "source\ttarget\n'=a\tb\n", Options{}, "'=a>b"},
		{"not on line 1", "\nsource,target\n'=a,b\n", Options{}, "'=a>b"},
		{"not a header", "source,target\n'=a,b\n", Options{Header: HeaderNo}, "source>target + '=a>b"},
	})
	for header, want := range map[string]string{
		"node,rank": "=a", "node,distance": "=a", "Node,rank": "'=a", "id,rank": "'=a", "# note\nnode,rank": "'=a",
	} {
		names, namesErr := readNames(t, header+"\n'=a,1\n", Options{})
		values, valuesErr := readValues(t, header+"\n'=a,1\n", Options{}, nil)
		if !slices.Equal(names, []string{want}) || !slices.Equal(values, []string{want + "=1"}) {
			t.Errorf("under %q: %q, %v and %q, %v; want %s", header, names, namesErr, values, valuesErr, want)
		}
	}
}

func TestOwnTSVAndSpreadsheetsWithItsHeader(t *testing.T) {
	const header = "source\ttarget\n"
	runEdgeCases(t, []edgeCase{
		{"lone quotes", header + "\"a\tb\nc\t5\"\n", Options{}, `"a>b + c>5"`},
		{"inner quotes", header + "say \"hi\"\t\"a\" and \"b\"\n", Options{}, `say "hi">"a" and "b"`},
		{"hash and percent", header + "#x\t# y\n%41\t#\n", Options{}, "#x># y + %41>#"},
		{"comments and empty rows", header + "# a\tb\n \t \n\nc\td\n", Options{}, "c>d"},
		{"a spreadsheet's quotes", header + "\"say \"\"hi\"\"\"\t\"a, b\"\n", Options{}, `say "hi">a, b`},
		{"a spreadsheet's tabs and breaks", header + "\"a\tb\"\tc\n\"d\ne\"\tf\n", Options{}, "a\tb>c + d\ne>f"},
		{"padded weight", "source\ttarget\tweight\n\"a\tb\t 2 \n", Options{Weight: "3"}, `"a>b=2`},
		{"the usual rules", header + " a \t\"b\nc\"\n", Options{Delimiter: "tab"}, "a>b\nc"},
	})
	_, _, err := read(t, header+"a\t\"b\nc\"\n", Options{}, 1)
	expectFault(t, err, 3, "--delimiter tab")
}

func awkwardNames(pieces ...string) *rapid.Generator[string] {
	pieces = append(pieces, "a", "5", "0", " ", `"`, "'", "=", "+", "-", "@", "#", "%", ",", ";", ".", "é", "from", "to")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
}

// checkRoundTrip writes names as edges and as a result, and reads both back.
func checkRoundTrip(t *rapid.T, names []string, delimiter string, cell func(string) string) {
	line := func(cells ...string) string { return strings.Join(cells, delimiter) + "\n" }
	plain, weighted, result := line("source", "target"), line("source", "target", "weight"), line("node", "rank")
	var edges, weightedEdges, ranks []string
	for i, name := range names {
		next := names[(i+1)%len(names)]
		plain, edges = plain+line(cell(name), cell(next)), append(edges, name+">"+next)
		weighted, weightedEdges = weighted+line(cell(name), cell(next), "1.125"), append(weightedEdges, name+">"+next+"=1.125")
		result, ranks = result+line(cell(name), "0.5"), append(ranks, name+"=0.5")
	}
	expectEdges(t, plain, Options{}, 1, edges)
	expectEdges(t, weighted, Options{Weight: "weight"}, 1, weightedEdges)
	if got, err := readValues(t, result, Options{}, names); err != nil || !slices.Equal(got, ranks) {
		t.Fatalf("%q gave the values %q, %v", result, got, err)
	}
	if got, err := readNames(t, result, Options{}); err != nil || !slices.Equal(got, names) {
		t.Fatalf("%q gave the names %q, %v", result, got, err)
	}
}

func TestCSVRoundTrip(t *testing.T) {
	formula, integer := regexp.MustCompile(`^'*[=+\-@\t\r]`), regexp.MustCompile(`^[+-]?[0-9]+$`)
	needsQuotes := regexp.MustCompile(`[,"\r\n]|^[ \t#%]|[ \t]$`)
	rapid.Check(t, func(t *rapid.T) {
		checkRoundTrip(t, rapid.SliceOfN(awkwardNames("\t", "\r", "\n"), 1, 30).Draw(t, "names"), ",", func(cell string) string {
			if formula.MatchString(cell) && !integer.MatchString(cell) {
				cell = "'" + cell
			}
			if needsQuotes.MatchString(cell) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			return cell
		})
	})
}

func TestTSVRoundTrip(t *testing.T) {
	lost := regexp.MustCompile(`^"([^"]|"")*"$|^ *# |^ *$`)
	name := awkwardNames().Filter(func(name string) bool { return !lost.MatchString(name) })
	rapid.Check(t, func(t *rapid.T) {
		checkRoundTrip(t, rapid.SliceOfN(name, 1, 30).Draw(t, "names"), "\t", func(cell string) string { return cell })
	})
}
