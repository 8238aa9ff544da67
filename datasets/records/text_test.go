package records

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const clean = "City,amount in EUR,Note\nParis,12.5,late\nKöln,1.250,\n"

func TestFormsOfOneTableReadAlike(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":          clean,
		"BOM and CRLF":   "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":         utf16,
		"titles":         "\"Sales\" by city\nExported,2024-01-02,\n,,\n# 1,2,3\n" + clean,
		"sep":            "sep=:\n" + strings.ReplaceAll(clean, ",", ":"),
		"decimal commas": "City;amount in EUR;Note\nParis;12,5;late\n;;\nKöln;1,250;\n",
		"padding":        "note | AMOUNT_IN_EUR | city\nlate | 12.5 | Paris\n  \n | 1.25 | Köln",
		"quotes":         `"City","amount in EUR","Note"` + "\n" + `"Paris","12.5","late"` + "\n" + `"","",""` + "\n" + `"Köln","1.25",""`,
		"last delimiter": "City,amount in EUR,Note\nParis,12.5,late,\nKöln,1.25,,\n",
		"joined":         "City\tamount in EUR\tNote\nParis\t12.5\tlate\n\uFEFFCity\tamount in EUR\tNote\nKöln\t1.25\t\n",
		"row names":      `"City" "amount in EUR" "Note"` + "\n" + `"1" "Paris" 12.5 "late"` + "\n" + `"2" "Köln" 1.25 ""`,
		"NumPy":          "# city amount_in_eur note\nParis 12.5 late\nKöln  1.25 \"\"\n",
	} {
		t.Run(name, func(t *testing.T) {
			read[sale](t, Options{}, text).has(t, sale{"Paris", 12.5, new("late")}, sale{"Köln", 1.25, nil})
		})
	}
}

func TestNoRows(t *testing.T) {
	for _, text := range []string{"", "\n \n", "City,amount in EUR,Note"} {
		read[sale](t, Options{}, text).has(t)
	}
}

func TestBadRowsAreSkippedOneByOne(t *testing.T) {
	for row, words := range map[string][]string{
		"Lyon,abc,":          {`4: column 2 ("amount in EUR"): "abc" is not a number`, "header on line 1"},
		"Lyon,,":             {"missing", "make the field Amount a pointer"},
		"Lyon,NA,":           {`missing: "NA"`},
		`Lyon,"1,250",`:      {"ambiguous", "Options.Decimal"},
		"Lyon,3":             {`3 columns, but "Lyon,3" has 2`, "Options.Ragged"},
		"Paris, Texas,3,":    {"has 4"},
		"Paris, Texas,3,new": {"put quotes around"},
		"# the end":          {"if it is a comment"},
	} {
		read[sale](t, Options{}, clean+row+"\nNice,1,\n").skips(t, 3, words...)
	}
}

func TestRowMayStartLikeAComment(t *testing.T) {
	read[sale](t, Options{}, "City,amount in EUR,Note\n# 1,2,\n#,3,\n").has(t, sale{"# 1", 2, nil}, sale{"#", 3, nil})
}

func TestErrorsThatStopTheReading(t *testing.T) {
	for text, words := range map[string][]string{
		clean + "\"Lyon,3,\nNice,1,\n":            {"f.csv:4:", "never closed"},
		clean + "Note,amount in EUR,City\n":       {"f.csv:4:", "another order"},
		"Sales\nCity,Amount,Note\n":               {"f.csv:2:", `no header has the column "amount in EUR"`, "tag"},
		"C\x00i\x00t\x00y\x00":                    {"NUL", "Options.Encoding"},
		"Citt\xe0,amount in EUR,Note\n":           {"not UTF-8", "Options.Encoding"},
		"city,CITY,amount in EUR,Note\n":          {`"City" could be column 1 ("city") or column 2 ("CITY")`},
		"PK\x03\x04\x00":                          {"spreadsheet"},
		strings.Repeat("\n", 3<<20) + clean:       {"empty lines"},
		clean + strings.Repeat("x", 3<<20) + "\n": {"f.csv:4:", "limit"},
	} {
		read[sale](t, Options{}, text).fails(t, words...)
	}
}

type city struct{ City string }

type pair struct{ A, B string }

// settles expects text to be refused until it has the option that is named.
func settles[T any](t *testing.T, text, option string, o Options, want ...T) {
	t.Helper()
	if r := read[T](t, Options{}, text); r.err != nil {
		r.fails(t, option)
	} else if len(r.bad) == 0 || !strings.Contains(r.bad[0], option) {
		t.Fatalf("%q gave %v and bad rows %q, with no word of %s", text, r.records, r.bad, option)
	}
	read[T](t, o, text).has(t, want...)
}

func TestAmbiguityNamesTheOptionThatSettlesIt(t *testing.T) {
	type amount struct{ Amount float64 }
	settles(t, "x,y\na,b\n1,2\n", "Options.Header: 2", Options{Header: 2}, pair{"1", "2"})
	settles(t, "City\ncity,n\nNice,1\n", "Options.Header", Options{Header: 2}, city{"Nice"})
	settles(t, "city\nNice\ncity\n", "Options.Header", Options{Header: 1}, city{"Nice"}, city{"city"})
	settles(t, "amount, EUR;city\n1,5;Nice\n", "Options.Delimiter", Options{Delimiter: ","}, amount{1})
	settles(t, "n;amount\n1;1.250\n", "Options.Decimal", Options{Decimal: "."}, amount{1.25})
	settles(t, "n;amount\n1;1,250\n", "Options.Decimal", Options{Decimal: ","}, amount{1.25})
	settles(t, "a\tb\n\"x\"\ty\n", "Options.Quoted", Options{Quoted: true}, pair{"x", "y"})
	settles(t, "a\tb\n\"x\"\ty\n", "Options.Unquoted", Options{Unquoted: true}, pair{`"x"`, "y"})
	settles(t, "a,b\nx\ny,z,,\n", "Options.Ragged", Options{Ragged: true}, pair{"x", ""}, pair{"y", "z"})
}

func TestQuotesAmongTabs(t *testing.T) {
	read[pair](t, Options{}, "a\tb\n\"x\ny\"\t\"z\"\n").has(t, pair{"x\ny", "z"})
	read[pair](t, Options{}, "a\tb\n\"x\"\t5\" \n").has(t, pair{`"x"`, `5" `})
	read[pair](t, Options{}, "a\tb\n"+strings.Repeat("1\t2\n", 2000)+"x\t\"y\nz\"\n").fails(t, "f.csv:2003:", "Options.Quoted")
}

func TestTitlesThatHoldTheName(t *testing.T) {
	read[city](t, Options{}, "Sales by city\ncity,n\nNew York,1\n").has(t, city{"New York"})
	read[city](t, Options{}, "Sales\n\ncity\nParis, Texas\n").has(t, city{"Paris, Texas"})
}

func TestEncodingAndApostrophes(t *testing.T) {
	read[city](t, Options{Encoding: "windows-1252"}, "city\nK\xf6ln\n").has(t, city{"Köln"})
	read[city](t, Options{Encoding: "shift_jis"}, "city\nNice\n\x81\n").skips(t, 1, "Options.Encoding")
	read[pair](t, Options{}, "a,b\n'=x,'y\n").has(t, pair{"=x", "'y"})
	read[pair](t, Options{Quoted: true}, "a,b\n'=x,'y\n").has(t, pair{"'=x", "'y"})
}

func TestColumnsByNumber(t *testing.T) {
	type point struct {
		Y float64 `column:"2"`
		X float64 `column:"1"`
	}
	for _, text := range []string{"1.5,2\n3,4\n", "# x\ty\n1.5\t2\n3\t4\n", "  1.5   2 \n 3 4\n", "1,5;2\n3;4\n"} {
		read[point](t, Options{}, text).has(t, point{2, 1.5}, point{4, 3})
	}
	settles(t, "x,y\n1,2\n3,4\n", "Options.Header: 1", Options{Header: 1}, point{2, 1}, point{4, 3})
	read[point](t, Options{Header: 1}, "0,1\n0,1\n").has(t, point{1, 0})
	read[point](t, Options{}, "1\n2\n").fails(t, "no column 2")

	type first struct {
		Text string `column:"1"`
	}
	settles(t, "# a,b\nc,d\n", "NoHeader", Options{Header: NoHeader}, first{"# a"}, first{"c"})
	settles(t, "1,5;2\n3,5;4\n", "Options.Delimiter", Options{Delimiter: ";"}, first{"1,5"}, first{"3,5"})
}

func TestBadOptions(t *testing.T) {
	for word, o := range map[string]Options{
		"Options.Delimiter": {Delimiter: "ab"}, "Options.Encoding": {Encoding: "x"}, "Options.Decimal": {Decimal: ";"},
		"Options.Header": {Header: 9}, "NoHeader": {Header: NoHeader}, "Options.Unquoted": {Quoted: true, Unquoted: true},
	} {
		read[sale](t, o, clean).fails(t, word)
	}
}
