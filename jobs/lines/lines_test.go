package lines

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func write(t rapid.TB, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// read returns each record as "KEY LINE".
func read[K any](source iterate.Source[K, string], on iterate.Executor) (all []string, counters map[string]int64, _ error) {
	ctx := context.Background()
	pairs, err := iterate.Mapper[K, string, K, string]{Map: func(key K, line string, out *iterate.Emitter[K, string]) error {
		if out.Emit(key, line); line == "bad" {
			return errors.New("bad line")
		}
		return nil
	}}.Run(ctx, source, on)
	if err != nil {
		return nil, nil, err
	}
	defer pairs.Close()
	err = pairs.Each(ctx, func(key K, line string) error {
		all = append(all, fmt.Sprint(key)+" "+line)
		return nil
	})
	return all, pairs.Counters, err
}

// inPieces cuts a file as if it were large.
func inPieces(f Files, pieces int) (splits iterate.Splits[Place, string]) {
	info, _ := os.Stat(f.paths[0])
	cut := &cutFile{info, make([]lineCount, pieces)}
	for number := range pieces {
		splits = append(splits, iterate.Split[Place, string]{Read: func(ctx context.Context, feed *iterate.Feed[Place, string]) error {
			r := &reader[Place]{Files: f, feed: feed, numbers: true, keyOf: func(_ string, line int64) Place { return Place{"f", line} }}
			return r.read(ctx, piece{f.paths[0], cut, number})
		}})
	}
	return splits
}

func checkPieces(t rapid.TB, dir, text string, pieces int) {
	var wantLines, wantWords, gotWords []string
	for line := range strings.Lines(text) {
		place := fmt.Sprint(Place{"f", int64(len(wantLines) + 1)})
		wantLines = append(wantLines, place+" "+strings.TrimSuffix(line, "\n"))
		for word := range strings.FieldsSeq(line) {
			wantWords = append(wantWords, place+word)
		}
	}
	f := Of(write(t, dir, "f", text)).Exact()
	got, counters, err := read(inPieces(f, pieces), nil)
	if err != nil || !slices.Equal(got, wantLines) || counters["map_input_bytes"] != int64(len(text)) {
		t.Fatalf("got %d lines, %v and %v, want %d", len(got), counters, err, len(wantLines))
	}
	got, _, err = read(inPieces(f.Wrapped(), pieces), nil)
	for _, record := range got {
		place, line, _ := strings.Cut(record, "} ")
		for word := range strings.FieldsSeq(line) {
			gotWords = append(gotWords, place+"}"+word)
		}
	}
	if err != nil || !slices.Equal(gotWords, wantWords) {
		t.Fatalf("got %d words and %v, want %d", len(gotWords), err, len(wantWords))
	}
}

func TestEachLineIsReadOnceWithItsNumber(t *testing.T) {
	dir := t.TempDir()
	parts := rapid.SampledFrom([]string{
		"\n", "\n", "\n", "a", "bc", "\r\n", " ", "\x00\xff",
		strings.Repeat("w", chunkBytes-1), strings.Repeat("a-rather-long-word-that-is-said-again ", chunkBytes/16),
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(parts, 1, 12).Draw(t, "text"), "")
		checkPieces(t, dir, text, rapid.IntRange(1, min(len(text), 9)).Draw(t, "pieces"))
	})
}

func FuzzPieces(f *testing.F) {
	f.Add("a\n\nb c\r\nd", uint8(4))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, pieces uint8) {
		checkPieces(t, dir, "x"+strings.ReplaceAll(text, "bad", "")+"x", int(pieces)%(len(text)/4+1)+1)
	})
}

func TestALargeFileIsCutAndItsFaultsHaveTheirLine(t *testing.T) {
	const before = 2 * leastPieceBytes / 100
	path := write(t, t.TempDir(), "large", strings.Repeat(strings.Repeat("x", 99)+"\n", before+1)+"bad\n")
	splits, err := Of(path).Splits(t.Context())
	if err != nil || len(splits) != 2 {
		t.Fatal(len(splits), err)
	}
	if _, _, err := read(Of(path), nil); err == nil || !strings.HasSuffix(err.Error(), fmt.Sprintf("large:%d: bad line", before+2)) {
		t.Error(err)
	}
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	if _, _, err := read(iterate.Splits[string, string](splits), nil); err == nil || !strings.Contains(err.Error(), "became shorter") {
		t.Error(err)
	}
	if err := os.Rename(write(t, filepath.Dir(path), "other", ""), path); err != nil {
		t.Fatal(err)
	}
	if _, _, err := read(iterate.Splits[string, string](splits), nil); err == nil || !strings.Contains(err.Error(), "was replaced") {
		t.Error(err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	if _, err := z.Write([]byte("é\n\nb\n")); errors.Join(err, z.Close()) != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, text := range []string{"é\n\nb", "é\r\n\r\nb\r\n", "\uFEFFé\n\nb\n", "\xff\xfe\xe9\x00\r\x00\n\x00\n\x00b\x00", packed.String()} {
		if got, _, err := read(Of(write(t, "", "f", text)), nil); err != nil || !slices.Equal(got, []string{"f é", "f ", "f b"}) {
			t.Errorf("%q gave %q and %v", text, got, err)
		}
		got, _, err := read(Of("f").Exact().Raw(), nil)
		if whole := strings.ReplaceAll(strings.Join(got, "\n"), "f ", ""); err != nil || whole != strings.TrimSuffix(text, "\n") {
			t.Errorf("%q gave exactly %q and %v", text, got, err)
		}
	}
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"d/b", "d/_a/x", "d/.git/x", "d/.hidden", "empty/.hidden"} {
		write(t, "", name, "line")
	}
	if err := os.Symlink("absent", "d/dangling"); err != nil {
		t.Fatal(err)
	}
	if got, _, err := read(Of("d", "d/.hidden"), nil); err != nil || !slices.Equal(got, []string{"d/_a/x line", "d/b line", "d/.hidden line"}) {
		t.Error(got, err)
	}
	if _, _, err := read(Of("d", "empty"), nil); err == nil || !strings.Contains(err.Error(), "empty: this folder has no files") {
		t.Error(err)
	}
}

func TestOnlyWrappedLinesMayOutgrowTheMemory(t *testing.T) {
	f := Of(write(t, t.TempDir(), "long", "short\n"+strings.Repeat("word ", 1<<20)))
	small := iterate.Local{Memory: runtime.LeastMemory}
	if _, _, err := read(f, small); err == nil || !strings.Contains(err.Error(), "long:2: a line is longer than the limit") {
		t.Error(err)
	}
	if got, _, err := read(f.Wrapped(), small); err != nil || strings.Count(strings.Join(got, ""), "word ") != 1<<20 {
		t.Error(err)
	}
}
