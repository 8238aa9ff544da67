package delimited

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
)

// generalPathOnly is parseBlock without the fast path.
func generalPathOnly(p *parser, s *rows.Scanner) error {
	for s.Next() {
		if err := p.parseRow(s); err != nil {
			return err
		}
	}
	p.flush()
	p.skipped += s.Skipped
	return nil
}

// outcome is all that a user could see of text, when parse reads its blocks.
func outcome(t tester, text string, o Options, parse func(*parser, *rows.Scanner) error) string {
	b := graph.NewBuilder(graph.Rules{})
	b.Threads = 1
	sum, err := readEdges(t.Context(), b, "f", strings.NewReader(text), o, parse)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%q %+v", listEdges(t, b), sum)
}

func checkPathsAgree(t tester, text string, o Options) {
	if fast, general := outcome(t, text, o, (*parser).parseBlock), outcome(t, text, o, generalPathOnly); fast != general {
		t.Fatalf("%q with %+v\nfast:    %s\ngeneral: %s", text, o, fast, general)
	}
}

func TestFastAndGeneralPathsAgree(t *testing.T) {
	id := rapid.OneOf(rapid.StringMatching(`[0-2]`), rapid.StringMatching(`[1-9][0-9]{0,19}`))
	oddity := rapid.SampledFrom([]string{"0", "00", "-", " ", "\t", ",", `"`, "\r", "\n", "# ", "/", ":", "é", "\xff9", "\x00", ".5", "\t7"})
	rapid.Check(t, func(t *rapid.T) {
		delimiter := rapid.SampledFrom([]string{"\t", " ", ",", ";"}).Draw(t, "delimiter")
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		width := rapid.IntRange(2, 4).Draw(t, "width")
		o := Options{Header: Header(rapid.IntRange(0, 2).Draw(t, "header"))}
		if width > 2 && rapid.Bool().Draw(t, "weighted") {
			o.Weight = strconv.Itoa(width)
		}
		if rapid.Bool().Draw(t, "numbered") {
			o.Source, o.Target = "1", "2"
		}
		var text string
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(id, width, width), 30, 60).Draw(t, "rows") {
			text += strings.Join(row, delimiter) + lineEnd
		}
		for _, odd := range rapid.SliceOfN(oddity, 0, 2).Draw(t, "oddities") {
			at := rapid.IntRange(0, len(text)).Draw(t, "at")
			text = text[:at] + odd + text[at:]
		}
		checkPathsAgree(t, text, o)
	})
}

func TestPathsAgreeOnMixedBlanks(t *testing.T) {
	line := rapid.StringMatching(`[1-9]{1,3}[ \t]{1,2}[0-9]{1,2}([ \t]{1,2}[0-9.]{1,3}){0,2}[ \t]?\r?\n`)
	rapid.Check(t, func(t *rapid.T) {
		o := Options{Delimiter: "space", Source: "1", Target: "2", Weight: rapid.SampledFrom([]string{"", "3"}).Draw(t, "weight")}
		checkPathsAgree(t, strings.Join(rapid.SliceOfN(line, 20, 40).Draw(t, "lines"), ""), o)
	})
}

func TestPathsAgreeOnWeights(t *testing.T) {
	line := rapid.StringMatching(`(0|[1-9][0-9]{0,8});(0|[1-9][0-9]{0,8});[0-9]{1,9}(\.[0-9]{1,9})?\r?\n`)
	odd := rapid.SampledFrom([]string{"", "1;2;1,5\n", "1;2;3.\n", "1;02;3\n", "1;2;.5\n", "1;2;1.5.5\n", "1;2;1e3\n", "1;2;\n", "1;2;3\r4;5;6\n", "1;2;1.234\n"})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 20, 40).Draw(t, "lines")
		for range 2 {
			lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "at"), odd.Draw(t, "odd line"))
		}
		checkPathsAgree(t, strings.Join(lines, ""), Options{Source: "1", Target: "2", Weight: rapid.SampledFrom([]string{"", "3", "3"}).Draw(t, "weight")})
	})
}

func TestPathsAgreeOnRowsThatOnlyLookPlain(t *testing.T) {
	checkPathsAgree(t, strings.Repeat("0,1\n", 50), Options{Header: HeaderYes})
	checkPathsAgree(t, "1,2,\x81\n"+strings.Repeat("1,2,x\n", 50), Options{Encoding: "shift_jis"})
}

func TestFastPathTakesIDsOfEachLength(t *testing.T) {
	const digits = "918273645546372819"
	for first := 1; first <= rows.MaxIDDigits; first++ {
		for second := 1; second <= rows.MaxIDDigits; second++ {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				source, _ := strconv.ParseInt(digits[:first], 10, 64)
				target, _ := strconv.ParseInt(digits[rows.MaxIDDigits-second:], 10, 64)
				lines := strings.Repeat(fmt.Sprintf("%d\t%d%s", source, target, lineEnd), 20)
				text := []byte(lines + strings.Repeat("x", len(window{})))
				p := &parser{layout: &layout{delimiter: '\t', target: 1, weight: -1, width: 2}, gap: '\t', ends: make([]int64, 0, 128)}
				for size := 1; size > 0; text = text[size:] {
					size = p.scanIntegers(text)
				}
				if want := slices.Repeat([]int64{source, target}, 20); !slices.Equal(p.ends, want) {
					t.Fatalf("%q gave %d", lines, p.ends)
				}
			}
		}
	}
}

// FuzzReadEdges repeats its text, since the fast path leaves the last 80 bytes.
func FuzzReadEdges(f *testing.F) {
	for _, text := range []string{
		"1\t2\n30\t400\r\n", "1 2 0.5\n007 7 1e3\n", "Title\nto;from;weight\n\"a\nb\";c;1,5\n",
		"# c\n#a,b\n0,1\n", "\xff\xfe1\x00,\x002\x00\n\x00", "1,2,0.125\n3,4,5\r\n", "sep=|\n123456789012345678|1234567890123456789|x\n",
	} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, flags uint8) {
		o := Options{
			Header:    Header(flags % 3),
			Weight:    []string{"", "3"}[flags/3%2],
			Delimiter: []string{"", "space", "tab", "comma"}[flags/6%4],
		}
		checkPathsAgree(t, strings.Repeat(text, 1+200/(1+len(text))), o)
	})
}
