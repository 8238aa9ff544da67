package table_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets/table"
)

type row struct {
	text    string
	integer int64
	float   float64
}

func tableOf(rows ...row) table.Table {
	return table.Table{
		Columns: []table.Column{{Name: "node", Kind: table.Text}, {Name: "count", Kind: table.Integer}, {Name: "rank", Kind: table.Float}},
		Fill: func(to *table.Rows) error {
			for _, r := range rows {
				to.Text([]byte(r.text))
				to.Integer(r.integer)
				to.Float(r.float)
				if err := to.End(); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// randomRows fills more than one batch.
func randomRows() []row {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]row, 150_000)
	for i := range rows {
		rows[i] = row{"n" + strconv.Itoa(i), int64(random.Uint64()), math.Ldexp(random.Float64(), random.IntN(2000)-1000)}
	}
	return rows
}

func Example() {
	squares := table.Table{
		Columns: []table.Column{{Name: "n", Kind: table.Integer}, {Name: "root", Kind: table.Float}},
		Fill: func(rows *table.Rows) error {
			rows.Integer(2)
			rows.Float(math.Sqrt2)
			return rows.End()
		},
	}
	if err := squares.Write(context.Background(), os.Stdout, table.Aligned); err != nil {
		panic(err)
	}
	// Output:
	// n  root
	// 2  1.41421
}

func TestTSVReadsBackExactlyOnAnyThreads(t *testing.T) {
	rows := randomRows()
	for _, threads := range []int{1, 5} {
		var text bytes.Buffer
		all := tableOf(rows...)
		all.Threads = threads
		if err := all.Write(t.Context(), &text, table.TSV); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(text.String(), "\n")
		if len(lines) != len(rows)+2 || lines[0] != "node\tcount\trank" {
			t.Fatalf("got %d lines under %q", len(lines), lines[0])
		}
		for i, want := range rows {
			cells := strings.Split(lines[i+1], "\t")
			integer, _ := strconv.ParseInt(cells[1], 10, 64)
			float, _ := strconv.ParseFloat(cells[2], 64)
			if (row{cells[0], integer, float}) != want {
				t.Fatalf("got %q, want %v", lines[i+1], want)
			}
		}
	}
}

func TestRowsOfTheWrongShapeAreRefused(t *testing.T) {
	for name, fill := range map[string]func(*table.Rows){
		"short":      func(r *table.Rows) { r.Text(nil); _ = r.End() },
		"wrong kind": func(r *table.Rows) { r.Float(1); r.Integer(1); r.Float(1); _ = r.End() },
		"long":       func(r *table.Rows) { r.Text(nil); r.Integer(1); r.Float(1); r.Float(1); _ = r.End() },
		"not ended":  func(r *table.Rows) { r.Text(nil); r.Integer(1); r.Float(1) },
	} {
		var text bytes.Buffer
		wrong := tableOf()
		wrong.Fill = func(r *table.Rows) error { fill(r); return nil }
		if err := wrong.Write(t.Context(), &text, table.TSV); err == nil || text.Len() > 0 {
			t.Errorf("%s: got %v and %q", name, err, &text)
		}
	}
}

func TestACancelledSaveLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	err := tableOf(row{}).Save(ctx, dir+"/ranks.tsv")
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
