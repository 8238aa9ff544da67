package input

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func gzipped(t *testing.T, text string) string {
	var stored bytes.Buffer
	w := gzip.NewWriter(&stored)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return stored.String()
}

func zstandard(text string) string { return string(zstd.EncodeTo(nil, []byte(text))) }

// bzipped is what bzip2 makes of "1 2\n".
const bzipped = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x7d\xf4\xa6\x6d\x00\x00\x01\x58\x00\x00\x10\x40\x00\x30\x00\x20\x00\x21\x9a\x68\x33\x4d\x17\x3c\x5d\xc9\x14\xe1\x42\x41\xf7\xd2\x99\xb4"

func readAll(t *testing.T, stored string, progress func(int64)) (string, error) {
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Open(t.Context(), path, progress)
	if err != nil {
		return "", err
	}
	defer f.Close()
	content, err := io.ReadAll(f)
	return string(content), err
}

func TestContentPicksTheCompression(t *testing.T) {
	for stored, want := range map[string]string{
		"":                 "",
		"BZh9 is a name\n": "BZh9 is a name\n",
		bzipped + bzipped:  "1 2\n1 2\n",

		gzipped(t, "a") + gzipped(t, "b"):                    "ab",
		zstandard("a") + zstandard("b"):                      "ab",
		"\x50\x2a\x4d\x18\x01\x00\x00\x00x" + zstandard("a"): "a",
	} {
		var counted int64
		got, err := readAll(t, stored, func(n int64) { counted += n })
		if got != want || err != nil || counted != int64(len(stored)) {
			t.Errorf("%q gave %q, %v, and progress of %d", stored, got, err, counted)
		}
	}
}

func TestCutAndDamagedData(t *testing.T) {
	for format, stored := range map[string]string{"gzip": gzipped(t, "1 2\n"), "zstd": zstandard("1 2\n"), "bzip2": bzipped} {
		end := len(stored) - 3 // inside the check at the end of each format
		_, err := readAll(t, stored[:end], nil)
		if !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), format+" data is cut short") {
			t.Errorf("cut %s: %v", format, err)
		}
		damaged := []byte(stored)
		damaged[end] ^= 1
		if _, err := readAll(t, string(damaged), nil); err == nil || !strings.Contains(err.Error(), format+" data is damaged") {
			t.Errorf("damaged %s: %v", format, err)
		}
	}
}

func TestPathsThatAreNotFiles(t *testing.T) {
	folder := t.TempDir()
	if _, err := Open(t.Context(), folder, nil); err == nil || !strings.HasPrefix(err.Error(), folder+": this is a folder") {
		t.Errorf("got %v", err)
	}
	if _, err := Open(t.Context(), filepath.Join(folder, "absent"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsAWaitOnStandardInput(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	stdin := os.Stdin
	os.Stdin = r
	t.Cleanup(func() { os.Stdin = stdin; w.Close(); r.Close() })
	const text = "enough to tell the format\n"
	if _, err := w.WriteString(text); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f, err := Open(ctx, "-", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	go cancel()
	if got, err := io.ReadAll(f); string(got) != text || !errors.Is(err, context.Canceled) || f.Name != "standard input" {
		t.Errorf("%s gave %q, %v", f.Name, got, err)
	}
}

func TestErrorLeavesOutEmptyParts(t *testing.T) {
	for want, err := range map[string]*Error{
		"f: EOF":                               {File: "f", Err: io.EOF},
		"f:3: EOF\n  read as: a\n  to mend: b": {File: "f", Line: 3, Err: io.EOF, Guessed: "a", Fix: "b"},
	} {
		if err.Error() != want || !errors.Is(err, io.EOF) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestQuote(t *testing.T) {
	long := strings.Repeat("x", 79)
	for text, want := range map[string]string{
		"é\x1b[2J\n\xff\u202e": `"é\x1b[2J\n\xff\u202e"`,
		long + "y":             `"` + long + `y"`,
		long + "é":             `"` + long + `"...`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
