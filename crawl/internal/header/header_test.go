package header

import (
	"bufio"
	"errors"
	"io"
	"net/textproto"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func read(text string, maxBytes int) (string, Fields, error) {
	return new(Reader).Read(bufio.NewReaderSize(strings.NewReader(text), 16), maxBytes)
}

func TestAgainstTextproto(t *testing.T) {
	line := rapid.StringMatching(`(a|A|b-c|B-C): {0,2}[x:]{1,40}(\r?\n[ \t]+y{1,3}){0,2} ?\r?\n`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(line).Draw(t, "lines"), "") + "\r\nA: body"
		want, errWant := textproto.NewReader(bufio.NewReader(strings.NewReader(text))).ReadMIMEHeader()
		first, got, err := read("first\r\n"+text, 1<<20)
		if errors.Join(err, errWant) != nil || first != "first" || got.Get("a") != want.Get("a") ||
			!slices.Equal(got.All("a"), want.Values("a")) || !slices.Equal(got.All("b-C"), want.Values("b-c")) {
			t.Fatal(got, want, err, errWant)
		}
	})
}

func TestHeadersThatDoNotEnd(t *testing.T) {
	if _, got, err := read("x\nodd\nA: b", 99); !errors.Is(err, io.ErrUnexpectedEOF) || !slices.Equal(got, Fields{{"", "odd"}, {"A", "b"}}) {
		t.Error(got, err)
	}
	for _, text := range []string{strings.Repeat("x", 1<<20+1), strings.Repeat("x\n", 2*maxFields)} {
		if _, _, err := read(text, 1<<20); !errors.Is(err, ErrTooLong) {
			t.Error(err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("x\r\nA: b\r\n c\n\nrest")
	f.Fuzz(func(t *testing.T, text string) {
		_, fields, _ := read(text, 200)
		for _, field := range fields {
			if strings.Contains(field.Name+field.Value, "\n") || strings.Contains(field.Name, ":") {
				t.Fatal(field)
			}
		}
	})
}
