package points_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
)

func TestParts(t *testing.T) {
	for _, c := range []struct {
		first, second string
		o             points.Options
		want          string
	}{
		{"x,y\n1,2\n", "y;x\n4;3\n", guess, "[x y] [[1 2] [3 4]]"},
		{"x,y\n1,2\n", "3,4\n", guess, "[x y] [[1 2] [3 4]]"},
		{"x,y\n1,2\n", "3,4\n", only("y"), "[y] [[2] [4]]"},
		{"x,y\n1,2\n", "y,z,x\n4,5,3\n", only("1"), "[x] [[1] [3]]"},
		{",x\n0,5\n", "1,6\n", guess, "[x] [[5] [6]] warning *left out"},
		{"", "x,y\n1,2\n", guess, "[x y] [[1 2]]"},
		{"1,2\n", "x,y\n", guess, "[] [[1 2]]"},
		{"x,y\n1,2\n", "x,z\n3,4\n", guess, `error *part-1.csv: *column "y"`},
		{"x,y\n1,2\n", "x,y,z\n3,4,5\n", guess, "error *has 3 columns, but*has 2"},
		{"1,2\n", "3,4,5\n", only("1"), "error *has 3 columns, but*has 2"},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{"part-0.csv": c.first, "part-1.csv": c.second, "_SUCCESS": "done"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		m, err := points.Read(t.Context(), []string{dir}, c.o)
		expect(t, fmt.Sprintf("%q %q", c.first, c.second), outcome(t, m, err), c.want)
	}
}

func TestReadLike(t *testing.T) {
	const named, plain = "name;x;y;z\nAnn;1;2;3\n", "1 2 3\n"
	strict := points.Options{Columns: []string{"z", "x"}, Format: "text", Delimiter: ";", Header: delimited.HeaderYes}
	for _, c := range []struct {
		points string
		o      points.Options
		file   string
		want   string
	}{
		{named, strict, "name;x;y;z\nBob;4;5;6\n", "[z x] [[6 4]]"},
		{named, strict, "Bob;4;5;6\n", "[z x] [[6 4]]"},
		{named, strict, "X\tZ\n4\t6\n", "[z x] [[6 4]]"},
		{named, strict, "6,4\n7,8\n", "[z x] [[6 4] [7 8]]"},
		{named, strict, "6 4", "[z x] [[6 4]]"},
		{named, strict, "# my centres\n6 4", "[z x] [[6 4]]"},
		{named, strict, "x0,x1\n6,4\n", "[z x] [[6 4]]"},
		{named, strict, string(npyOf("<f8", false, "(1, 2)", []float64{6, 4})), "[z x] [[6 4]]"},
		{named, strict, "z,y\n6,4\n", `error *column "x"`},
		{named, strict, "4,5,6\n", "error *3 columns, but the points have 2 dimensions"},
		{plain, only("3", "1"), "4 5 6\n", "[] [[6 4]]"},
		{plain, only("3", "1"), "6 4\n", "[] [[6 4]]"},
		{plain, only("3", "2", "1"), "4 5 6\n", "[] [[6 5 4]]"},
		{plain, only("3", "2", "1"), "x0,x1,x2\n6,5,4\n", "[] [[6 5 4]]"},
		{plain, noHeader, "x0\tx1\tx2\n4\t5\t6\n", "[] [[4 5 6]]"},
		{plain, noHeader, "0 1 2\n4.5 5.5 6.5\n", "[] [[0 1 2] [4.5 5.5 6.5]]"},
		{"1,,2\n", guess, "3,4\n", "[] [[3 4]]"},
		{"x,x\n1,2\n", only("2", "1"), "x0,x1\n3,4\n", "[] [[3 4]]"},
		{",x,y\n0,1,2\n", guess, "3,4\n", "[x y] [[3 4]]"},
		{"2019,2020\n1,2\n", header, "2019\t2020\n3\t4\n", "[2019 2020] [[3 4]]"},
		{"2019,2020\n1,2\n", header, "2020\t2019\n4\t3\n", "[2019 2020] [[3 4]]"},
		{"x1,x2\n1,2\n", guess, "x0,x1\n3,4\n", `error *column "x2"`},
		{"mass\n1,5\n", points.Options{Delimiter: ";"}, "2,5\n", "[mass] [[2.5]]"},
		{"\xe9,y\n1,2\n", points.Options{Encoding: "windows-1252"}, "y,é\n4,3\n", "[é y] [[3 4]]"},
		{"\xe9,y\n1,2\n", points.Options{Encoding: "windows-1252"}, "y,\xe9\n4,3\n", "[é y] [[3 4]]"},
	} {
		original := read(t, c.o, save(t, "p.txt", c.points))
		for _, like := range []*points.Matrix{original, reopened(t.Context(), t, original, graph.Budget{})} {
			m, err := points.ReadLike(t.Context(), save(t, "like", c.file), like)
			expect(t, fmt.Sprintf("%q like %q", c.file, c.points), outcome(t, m, err), c.want)
		}
	}
}

func TestReadLikeTakesOwnTables(t *testing.T) {
	for _, text := range []string{
		"x,y\n1,2\n", "0,1\n1,2\n", "mass\n1\n", "body mass\n1\n", "0\n1\n", "\"a, b\"\n1\n", "\"mass, kg\",=y\n1,2\n", "# of cars,a;b\n1,2\n",
		"#,%\n1,2\n", "1st,2nd\n1,2\n", "-x,y\n1,2\n", "\"say \"\"a\"\"\",y\n1,2\n",
	} {
		like := read(t, points.Options{Header: delimited.HeaderYes, Delimiter: ","}, save(t, "p.csv", text))
		if like.Names() == nil {
			t.Errorf("%q has no names", text)
			continue
		}
		for _, values := range [][][]float64{{{1.125, -2}}, {{0, 1}, {1e-9, 3e30}}, {{2, 2}, {3, 4}, {-5, 6}}} {
			var want [][]float64
			for _, row := range values {
				want = append(want, row[:len(like.Names())])
			}
			for _, format := range []table.Format{table.TSV, table.CSV, table.CSV + ".gz", table.Parquet, table.Arrow} {
				m, err := points.ReadLike(t.Context(), save(t, "c."+string(format), tableOf(t, format, like.Names(), want)), like)
				expect(t, fmt.Sprintf("%q as %s", text, format), outcome(t, m, err), fmt.Sprint(like.Names(), want))
			}
		}
	}
}

func tableOf(t testing.TB, format table.Format, names []string, values [][]float64) []byte {
	t.Helper()
	out := table.Table{Fill: func(rows *table.Rows) error {
		for _, row := range values {
			for _, value := range row {
				rows.Float(value)
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	}}
	for _, name := range names {
		out.Columns = append(out.Columns, table.Column{Name: name, Kind: table.Float})
	}
	var file bytes.Buffer
	if err := out.Write(t.Context(), &file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
