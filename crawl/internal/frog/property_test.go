package frog

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/frogheader"
)

func drawRow(t *rapid.T) keyed {
	url := rapid.StringMatching(`https://a\.test/[a-zé,;"|?=#]{0,6}`)
	return keyed{url.Draw(t, "source"), Row{
		Kind: Kind(rapid.IntRange(0, 3).Draw(t, "kind")), Target: url.Draw(t, "target"),
		Anchor: rapid.StringMatching(`([a-z語"',;=]{1,4}( [a-z"]{1,4}){0,2})?`).Draw(t, "anchor"),
		Status: rapid.SampledFrom([]int{0, 200, 301, 999}).Draw(t, "status"), NoFollow: rapid.Bool().Draw(t, "nofollow"),
	}}
}

func TestAnExportSurvivesASpreadsheet(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.Custom(drawRow), 0, 8).Draw(t, "rows")
		truths := rapid.SampledFrom([][2]string{{"true", "false"}, {"WAHR", "FALSCH"}, {"ИСТИНА", "ЛОЖЬ"}, {"DOĞRU", "YANLIŞ"}}).Draw(t, "truths")
		lineEnd := rapid.SampledFrom([]string{" ", "\n", "\t"}).Draw(t, "space")
		table := [][]string{{"Type", "Source", "Destination", "Anchor", "Status Code", "Follow", "Target"}}
		for _, row := range want {
			table = append(table, []string{
				[]string{"Image", "Hyperlink", "HTTP Redirect", "HTML Canonical"}[row.Kind], row.source, row.Target,
				strings.ReplaceAll(row.Anchor, " ", lineEnd), strconv.Itoa(row.Status), map[bool]string{false: truths[0], true: truths[1]}[row.NoFollow], "_blank",
			})
		}

		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "delimiter"), rapid.Bool().Draw(t, "CRLF")
		if rapid.Bool().Draw(t, "title") {
			_ = w.Write([]string{"All Inlinks", "", "", "", "", "", ""})
		}
		order, short := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}).Draw(t, "order"), rapid.Bool().Draw(t, "short")
		for _, row := range table {
			var cells []string
			for _, at := range order {
				cells = append(cells, row[at])
			}
			if short && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			_ = w.Write(cells)
		}
		w.Flush()
		content := text.String()
		if rapid.Bool().Draw(t, "UTF-16") {
			content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		}
		if r := readText(outer, content); r.err != nil || len(r.bad) > 0 || !slices.Equal(r.rows, want) || !frogheader.Is([]byte(content)) {
			t.Fatalf("%q: got %+v, want %+v", text.String(), r, want)
		}
	})
}
