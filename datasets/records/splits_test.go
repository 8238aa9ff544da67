package records

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTextIsCutOnlyBetweenRows(t *testing.T) {
	var text strings.Builder
	text.WriteString("a,b\r\n")
	for i := range 60_000 { // each line inside the quotes could pass for a row
		fmt.Fprintf(&text, "%d,\"x\n1,2\n\"\"3\"\",4\n\"\r\n%d,plain\r\n", i, -i)
	}
	var want []pair
	var lines []int64
	for r := csv.NewReader(strings.NewReader(text.String())); ; {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		line, _ := r.FieldPos(0)
		want, lines = append(want, pair{row[0], row[1]}), append(lines, int64(line)+1)
	}
	content := "\uFEFFA title\n" + text.String()
	inPieces := func(content string) result[pair] {
		table := Of[pair](Options{}, save(t, t.TempDir(), "f.csv", content))
		table.cells.SplitBytes = 1
		return readAll(t.Context(), table)
	}
	got := inPieces(content)
	if got.has(t, want[1:]...); got.splits < 5 || !slices.Equal(got.rows, lines[1:]) || got.advanced != int64(len(content)) {
		t.Fatalf("%d splits, %d of %d bytes, the last row on line %d", got.splits, got.advanced, len(content), got.rows[len(got.rows)-1])
	}
	inPieces(content+"1,\"x\"y\n"+text.String()).fails(t, "f.csv:300003:", "closing quote")
}

func TestFolderOfParts(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"part-0.csv": "a,b\n1,2\n", "part-1.csv": "", "part-2.csv": "b;a\n4;3\n", "_SUCCESS": "x", ".crc": "x"} {
		save(t, dir, name, text)
	}
	readAll(t.Context(), Of[pair](Options{}, dir)).has(t, pair{"1", "2"}, pair{"3", "4"})
	save(t, dir, "README", "x")
	readAll(t.Context(), Of[pair](Options{}, dir)).fails(t, "parts of one table")
	readAll(t.Context(), Of[pair](Options{})).fails(t, "no files")
	if err := readAll(t.Context(), Of[pair](Options{}, filepath.Join(dir, "none"))).err; !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
}

func TestStandardInputIsReadOnce(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer func(old *os.File) { os.Stdin = old }(os.Stdin)
	os.Stdin = r
	fmt.Fprint(w, "a,b\n1,2\n")
	w.Close()
	table := Of[pair](Options{}, "-")
	readAll(t.Context(), table).has(t, pair{"1", "2"})
	readAll(t.Context(), table).fails(t, "standard input", "only once")
}

func TestWhatStopsASplit(t *testing.T) {
	dir := t.TempDir()
	splits, err := Of[sale](Options{}, save(t, dir, "f.csv", clean)).Splits(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	stop := errors.New("stop")
	each := func(Place, sale, error) error { return stop }
	if err := splits[0].Read(t.Context(), nil, each); err != stop { //nolint:errorlint // it must not be wrapped
		t.Errorf("the caller's error became %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := splits[0].Read(ctx, nil, each); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	save(t, dir, "f.csv", clean+clean)
	result[sale]{err: splits[0].Read(t.Context(), nil, each)}.fails(t, "has changed")
}
