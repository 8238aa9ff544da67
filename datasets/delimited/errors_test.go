package delimited

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

func TestErrorShowsFileLineGuessAndFlag(t *testing.T) {
	_, _, err := read(t, "# note\nfrom,to\na,b\nParis, Texas,b\n", Options{}, 1)
	const want = `f:4: "Paris, Texas,b" has 3 fields, but the rows above have 2
  read as: separated by commas, header on line 2, source in column 1 ("from"), target in column 2 ("to")
  to mend: quote names that hold the delimiter, or give the right --delimiter; to ignore the other fields, give --source 1 --target 2`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestBadRows(t *testing.T) {
	third := Options{Weight: "3"}
	for _, c := range []struct {
		name, text string
		options    Options
		line       int64
		cause, fix string
	}{
		{"cut", "1 2\n2 3\n3", Options{}, 3, "one field", "cut short"},
		{"unknown delimiter", "1:2\n2:3\n", Options{}, 1, "one field", "--delimiter"},
		{"two delimiters", "a,b;c\nc,d;a\n", Options{}, 1, "more than one delimiter", "--delimiter"},
		{"empty source", "a,b\n,b\n", Options{}, 2, "empty source", "--source"},
		{"empty target", "a,b\nb,a\nb,\n", Options{}, 3, "empty target", "--target"},
		{"space in a name", "a b\nNew York b\n", Options{}, 2, "3 fields", "quote names"},
		{"adjacency list", "1 2 3\n2 3\n", Options{}, 2, "2 fields", "--delimiter"},
		{"arrows", "# c\na -> b\n", Options{}, 2, `would be "->"`, "--target 3"},
		{"Matrix Market", "%%MatrixMarket matrix coordinate\n2 2 1\n1 2\n", Options{}, 1, "Matrix Market", ""},
		{"title with no header", "Report\na,b\nb,a\n", Options{}, 1, "one field", `start it with "# "`},
		{"header that was not found", "a,b,w\nc,d,1\nd,c,n/a\n", third, 1, `"w" is not a number`, "--header yes"},
		{"no such name", "T\nfrom,to\na,b\n", Options{Weight: "cost"}, 2, `no column "cost"`, "--weight"},
		{"name with no header", "1 2\n", Options{Source: "who"}, 1, "no header names", "number"},
		{"no such number", "1 2\n", third, 1, "no column 3", "--weight"},
		{"one end missing", "target,weight\na,1\n", Options{}, 1, "which column is the source", "--source"},
		{"column used twice", "1 2\n", Options{Weight: "2"}, 1, "serve twice", "--target"},
		{"negative weight", "1 2 1\n2 1 -1\n", third, 2, "-1", ""},
		{"NaN", "1 2 1\n2 1 NaN\n", third, 2, "NaN", ""},
		{"infinity", "1 2 1\n2 1 Inf\n", third, 2, "Inf", ""},
		{"overflow", "1 2 1e999\n", third, 1, "too large", ""},
		{"empty weight", "1,2,1\n2,1,\n", third, 2, "missing", ""},
		{"thousands or decimals", "1;2;7\n2;1;1,250\n", third, 2, "could be 1250 or 1.250", "decimal points"},
		{"thousands among decimal commas", "1;2;0,5\n2;1;1.250\n", third, 2, "ambiguous", "decimal points"},
		{"unquoted decimal comma", "from,to,w\n1,2,0,5\n", third, 2, "4 fields", ""},
		{"open quote", "a,b\n\"c,d\ne,f\n", Options{}, 2, "never closed", "close the quote"},
		{"text after a quote", "a,b\n\"c\"d,e\n", Options{}, 2, "follows the closing quote", "twice"},
		{"lines inside quotes count", "from,to\n\"a\n\nb\",c\nd\n", Options{}, 5, "one field", ""},
		{"NUL", "1 2\n\x00\x00\n", Options{}, 2, "NUL", ""},
		{"UTF-16 with no mark", inUTF16("1 2\n", binary.LittleEndian), Options{}, 1, "NUL", "--encoding"},
		{"cut UTF-16", inUTF16("\ufeff1 2\n2 3", binary.LittleEndian) + "4", Options{}, 2, "not valid", "--encoding"},
		{"wrong encoding", "a b\nb \x81\n", Options{Encoding: "shift_jis"}, 2, "not valid", "--encoding"},
		{"terminal codes", "a b\n\x1b[2J\n", Options{}, 2, `"\x1b[2J"`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := read(t, c.text, c.options, 2)
			expectFault(t, err, c.line, c.cause, c.fix)
		})
	}
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[string]Options{
		"--header":         {Header: 7},
		`--delimiter "ab"`: {Delimiter: "ab"},
		`--delimiter "7"`:  {Delimiter: "7"},
		`--delimiter "\""`: {Delimiter: `"`},
		"--encoding":       {Encoding: "klingon"},
		`--source "0"`:     {Source: "0"},
		`--target "-1"`:    {Target: "-1"},
		`--weight "65537"`: {Weight: "65537"},
		"--header no":      {Source: "a", Header: HeaderNo},
		"the same column":  {Source: "2", Weight: "2"},
	} {
		if _, _, err := read(t, "1 2\n", o, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %s", o, err, want)
		}
	}
}

func TestFirstBadLineOnAnyThreads(t *testing.T) {
	for _, row := range []string{"1234567\t7654321\n", "1234567 765432\r\n", "\"ab\ncd\",efghijk\n"} {
		perBlock := rows.BlockBytes / len(row)
		for _, good := range []int{perBlock - 1, perBlock, 10*perBlock + 1} {
			above := strings.Repeat(row, good)
			// The blocks below fail at once, so their faults are met first.
			text := above + strings.Repeat("bad\n", rows.BlockBytes)
			for _, threads := range []int{1, 2, 8} {
				_, _, err := read(t, text, Options{}, threads)
				expectFault(t, err, int64(strings.Count(above, "\n")+1), `"bad"`)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	const above = "a\tb\nb\ta\n"
	name := strings.Repeat("x", rows.MaxRowBytes-2)
	expectEdges(t, above+"a\t"+name+"\r\nb\tc\n", Options{}, 2, []string{"a>b", "b>a", "a>" + name, "b>c"})
	_, _, err := read(t, above+"a\tx"+name+"\n", Options{}, 2)
	expectFault(t, err, 3, "limit of 2 MiB")

	widest := "1,1" + strings.Repeat(",2", rows.MaxColumns-2)
	expectEdges(t, widest, Options{Weight: "65536"}, 1, []string{"1>1=2"})
	_, _, err = read(t, widest+"\n"+widest+",2", Options{}, 1)
	expectFault(t, err, 2, "limit of 65536 columns")
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestEndlessRowsAreRefused(t *testing.T) {
	for start, rest := range map[string]endless{"1,2\n": "x", "1,2\n\"": "x\n", "1,2\n# note": "x"} {
		_, err := ReadEdges(t.Context(), graph.NewBuilder(graph.Rules{}), "f", io.MultiReader(strings.NewReader(start), rest), Options{})
		expectFault(t, err, 2, "limit of 2 MiB")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReadEdges(ctx, graph.NewBuilder(graph.Rules{}), "f", endless("1 2\n"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// chain is the content of testdata/chain.txt.bz2.
func chain() (text []byte, edges []string) {
	for i := range 100 {
		text = fmt.Appendf(text, "%d\t%d\n", i, i+1)
		edges = append(edges, fmt.Sprintf("%d>%d", i, i+1))
	}
	slices.Sort(edges)
	return text, edges
}

func readStored(t *testing.T, path string, stored []byte) ([]string, error) {
	if err := os.WriteFile(path, stored, 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := input.Open(t.Context(), path, nil)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	b := graph.NewBuilder(graph.Rules{})
	if _, err := ReadEdges(t.Context(), b, path, f, Options{}); err != nil {
		return nil, err
	}
	return listEdges(t, b), nil
}

func TestCutAndDamagedCompression(t *testing.T) {
	text, want := chain()
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, writeErr := w.Write(text)
	bzipped, readErr := os.ReadFile("testdata/chain.txt.bz2")
	if err := errors.Join(writeErr, w.Close(), readErr); err != nil {
		t.Fatal(err)
	}
	for format, stored := range map[string][]byte{"gzip": gzipped.Bytes(), "zstd": zstd.EncodeTo(nil, text), "bzip2": bzipped} {
		t.Run(format, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "edges")
			if got, err := readStored(t, path, stored); err != nil || !slices.Equal(got, want) {
				t.Fatalf("got %q, %v", got, err)
			}
			const signature = 10
			for at := signature; at < len(stored); at++ {
				_, err := readStored(t, path, stored[:at])
				if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), format+" data is cut short") {
					t.Fatalf("cut to %d bytes: %v", at, err)
				}
				damaged := slices.Clone(stored)
				damaged[at] ^= 0x10
				got, err := readStored(t, path, damaged)
				if err == nil && !slices.Equal(got, want) || err != nil && !strings.Contains(err.Error(), format+" data is") {
					t.Fatalf("byte %d damaged: %q, %v", at, got, err)
				}
			}
		})
	}
}
