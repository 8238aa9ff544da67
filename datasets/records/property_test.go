package records

import (
	"encoding/csv"
	"math"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/table"
)

type entry struct {
	Word  string
	Count int64
	Share float64
}

func entries(pieces ...string) *rapid.Generator[[]entry] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) entry {
		word := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4).Draw(t, "word"), "")
		return entry{word, rapid.Int64().Draw(t, "count"), rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "share")}
	}), 0, 12)
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		want := entries("a", "é", `"`, ",", ";", "|", "\n", "# x", " y", "word").Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(",;|\t")).Draw(t, "delimiter")
		lines := [][]string{{"word", "share", "count"}}
		for _, e := range want {
			lines = append(lines, []string{e.Word, strconv.FormatFloat(e.Share, 'e', -1, 64), strconv.FormatInt(e.Count, 10)})
		}
		if err := w.WriteAll(lines); err != nil {
			t.Fatal(err)
		}
		path := save(t, dir, "f.txt", text.String())
		got := readAll(t.Context(), Of[entry](Options{}, path))
		if got.err != nil && w.Comma == '\t' {
			got.fails(t, "Options.Quoted")
			got = readAll(t.Context(), Of[entry](Options{Quoted: true}, path))
		}
		got.has(t, want...)
	})
}

func TestReadsWhatRondoWrites(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"f.csv", "f.tsv", "f.csv.gz", "f.zst", "f.parquet", "f.arrow"}).Draw(t, "name")
		pieces, tabs := []string{"a", `"`, "'", "=", "-", "1", ",", " ", "# ", "\uFEFF"}, name == "f.tsv" || name == "f.zst"
		if !tabs {
			pieces = append(pieces, "\t", "\n", "\r")
		}
		want, path := entries(pieces...).Draw(t, "rows"), filepath.Join(dir, name)
		width := rapid.SampledFrom([]int{1, 3}).Draw(t, "columns")
		columns := []table.Column{{Name: "word", Kind: table.Text}, {Name: "count", Kind: table.Integer}, {Name: "share", Kind: table.Float}}
		err := table.Table{Columns: columns[:width], Fill: func(rows *table.Rows) (err error) {
			for i := 0; i < len(want) && err == nil; i++ {
				if rows.Text([]byte(want[i].Word)); width > 1 {
					rows.Integer(want[i].Count)
					rows.Float(want[i].Share)
				}
				err = rows.End()
			}
			return err
		}}.Save(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		if width > 1 {
			readBack(t, path, want)
			return
		}
		var words []struct{ Word string }
		for _, e := range want {
			if e.Word != "" || !tabs { // an empty line is no row
				words = append(words, struct{ Word string }{e.Word})
			}
		}
		readBack(t, path, words)
	})
}

func readBack[T any](t *rapid.T, path string, want []T) {
	got := readAll(t.Context(), Of[T](Options{}, path))
	if got.err != nil {
		got.fails(t, "Options.Unquoted")
		got = readAll(t.Context(), Of[T](Options{Unquoted: true}, path))
	}
	got.has(t, want...)
}

// FuzzText wants no panic, and the same rows however a file is cut.
func FuzzText(f *testing.F) {
	for _, seed := range []string{clean, "sep=;\nx\n\na;b\n\"1\n\";2,5\n", "\xff\xfea\x00", "# a b\n1 2\n", "a\tb\n\"x\t1\n"} {
		f.Add(seed, byte(0))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, flags byte) {
		o := Options{Header: int(flags&3) - 1, Quoted: flags&4 > 0, Unquoted: flags&8 > 0, Ragged: flags&16 > 0}
		path := save(t, dir, "f.csv", text)
		cutAlike[sale](t, o, path)
		cutAlike[struct{ A string }](t, o, path)
		cutAlike[struct {
			A *int8   `column:"1"`
			B float32 `column:"2"`
		}](t, o, path)
	})
}

func cutAlike[T any](t *testing.T, o Options, path string) {
	cut := Of[T](o, path)
	cut.cells.SplitBytes = 1
	want, got := readAll(t.Context(), Of[T](o, path)), readAll(t.Context(), cut)
	if !reflect.DeepEqual(got.rows, want.rows) || !reflect.DeepEqual(got.bad, want.bad) || (got.err == nil) != (want.err == nil) {
		t.Fatalf("whole: %+v\ncut: %+v", want, got)
	}
}
