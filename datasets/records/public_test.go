package records

import (
	"testing"

	"github.com/rondo/rondo/internal/publicdata"
)

// counts expects the numbers that the data's own README gives.
func counts[T any](t *testing.T, name string, o Options, rows, matching int, matches func(T) bool) {
	t.Helper()
	got, n := readAll(t.Context(), Of[T](o, publicdata.Path(t, name))), 0
	for _, record := range got.records {
		if matches(record) {
			n++
		}
	}
	if got.err != nil || len(got.bad) > 0 || len(got.records) != rows || n != matching {
		t.Errorf("%s: %d rows, %d matching, %d bad, error %v; want %d and %d", name, len(got.records), n, len(got.bad), got.err, rows, matching)
	}
}

func TestPublicTables(t *testing.T) {
	type link struct {
		Type, Source string
		StatusCode   *int
	}
	is := func(kind string) func(link) bool { return func(l link) bool { return l.Type == kind } }
	counts(t, "seo/catalystdigital-2019-all_outlinks.csv.gz", Options{}, 20306, 14041, is("AHREF"))
	counts(t, "seo/data-seo-2017-all_outlinks.csv.gz", Options{Ragged: true}, 2892, 1590, is("HREF"))
	counts(t, "seo/ecotechlab-2025-all_inlinks.csv.gz", Options{}, 3313, 2691, is("Hyperlink"))

	type named struct{ FromNodeID, ToNodeID int }
	counts(t, "snap/ca-GrQc.txt", Options{}, 28980, 12, func(e named) bool { return e.FromNodeID == e.ToNodeID })
	type numbered struct {
		From uint32 `column:"1"`
		To   uint32 `column:"2"`
	}
	isLoop := func(e numbered) bool { return e.From == e.To }
	counts(t, "snap/ca-GrQc.txt", Options{}, 28980, 12, isLoop)
	counts(t, "snap/email-Eu-core.txt.gz", Options{}, 25571, 642, isLoop)

	type flower struct {
		Class int `column:"5"`
	}
	counts(t, "points/iris.csv", Options{Header: 1}, 150, 50, func(f flower) bool { return f.Class == 2 })
	type citation struct{ Src, Tgt string }
	counts(t, "tables/foras-citations.pyarrow.parquet", Options{}, 75617, 0, func(c citation) bool { return c.Src == "" || c.Tgt == "" })
}
