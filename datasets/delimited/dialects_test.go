package delimited

import (
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// A dialect is one way to save a table.
type dialect struct {
	delimiter          rune
	header             []string // of the source, the target and the weight
	order              []int    // of those three in a row
	crlf, decimalComma bool
}

func drawDialect(t *rapid.T) dialect {
	d := dialect{
		delimiter:    rapid.SampledFrom([]rune("\t,;|")).Draw(t, "delimiter"),
		header:       rapid.SampledFrom([][]string{nil, {"Source", "Target", "w"}, {"src", "dst", "W"}, {"FROM", "TO", "w"}}).Draw(t, "header"),
		order:        []int{0, 1, 2},
		crlf:         rapid.Bool().Draw(t, "CRLF"),
		decimalComma: rapid.Bool().Draw(t, "decimal comma"),
	}
	if d.header != nil {
		d.order = rapid.Permutation(d.order).Draw(t, "order")
	}
	return d
}

func (d dialect) row(t tester, cells ...string) string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma, w.UseCRLF = d.delimiter, d.crlf
	if err := w.WriteAll([][]string{{cells[d.order[0]], cells[d.order[1]], cells[d.order[2]]}}); err != nil {
		t.Fatalf("%v", err)
	}
	return text.String()
}

// drawTable returns the rows below the header, and their edges.
func (d dialect) drawTable(t *rapid.T) (body string, edges []string) {
	name := rapid.OneOf(rapid.StringMatching(`[0-9]{1,20}`), rapid.StringMatching(`%?[a-cé]{1,3}`))
	if d.header != nil {
		// The ends are ones that encoding/csv does not leave open to trimming.
		name = rapid.OneOf(name, rapid.StringMatching(`[a" ][a-c ,;|\t"#]{0,4}[b",]`))
		if !d.crlf {
			name = rapid.OneOf(name, rapid.StringMatching(`a[\n\r"#, ]{1,3}b`))
		}
	}
	node := rapid.SampledFrom(rapid.SliceOfN(name, 1, 8).Draw(t, "names"))
	for range rapid.IntRange(1, 40).Draw(t, "edges") {
		source, target, weight := node.Draw(t, "source"), node.Draw(t, "target"), float64(rapid.IntRange(0, 8000).Draw(t, "weight"))/4
		number := strconv.FormatFloat(weight, 'f', -1, 64)
		if d.decimalComma {
			number = strings.Replace(number, ".", ",", 1)
		}
		body += d.row(t, source, target, number)
		body += rapid.SampledFrom([]string{"", "", "", "", "\n", "# a \"note\n", d.row(t, "", "", "")}).Draw(t, "filler")
		edges = append(edges, fmt.Sprint(source, ">", target, "=", weight))
	}
	return body, edges
}

func (d dialect) drawFile(t *rapid.T, body string) (string, Options) {
	text, o := body, Options{Weight: "3"}
	if d.header != nil {
		text, o.Weight = rapid.SampledFrom([]string{"", "All links\n\n"}).Draw(t, "title")+d.row(t, d.header...)+body, "w"
	}
	switch rapid.IntRange(0, 3).Draw(t, "encoding") {
	case 1:
		text = "\ufeff" + text
	case 2:
		text = inUTF16("\ufeff"+text, binary.LittleEndian)
	}
	return text, o
}

func TestRandomDialects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDialect(t)
		body, edges := d.drawTable(t)
		text, o := d.drawFile(t, body)
		expectEdges(t, text, o, 1, edges)
		expectEdges(t, text, o, 4, edges)
	})
}

// Only a file of several blocks gives a second thread any work.
func TestRandomDialectsAcrossBlocks(t *testing.T) {
	type file struct {
		text    string
		options Options
		edges   []string
	}
	files := rapid.Custom(func(t *rapid.T) (f file) {
		d := drawDialect(t)
		body, edges := d.drawTable(t)
		copies := 2*rows.BlockBytes/len(body) + 1
		f.text, f.options = d.drawFile(t, strings.Repeat(body, copies))
		for range copies {
			f.edges = append(f.edges, edges...)
		}
		return f
	})
	for seed := range 10 {
		f := files.Example(seed)
		one, several := expectEdges(t, f.text, f.options, 1, f.edges), expectEdges(t, f.text, f.options, 4, f.edges)
		if fmt.Sprint(one) != fmt.Sprint(several) {
			t.Errorf("seed %d: %+v on one thread, but %+v on four", seed, one, several)
		}
	}
}
