package rows

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// scanAll returns each row as it is written, sorted.
func scanAll(t *testing.T, r *Reader, threads int) ([]string, error) {
	seen := make([][]string, threads)
	err := r.Scan(t.Context(), threads, Dialect{Delimiter: ','}, func(worker int, s *Scanner) error {
		for s.Next() {
			seen[worker] = append(seen[worker], string(s.Text()))
		}
		return nil
	})
	return slices.Sorted(slices.Values(slices.Concat(seen...))), err
}

func TestBlockMayEndAtAnyByteOfARow(t *testing.T) {
	const row = "\"a\r\n\"\"\",b"
	for shift := range len(row) + 4 {
		filler := strings.Repeat("x", BlockBytes-shift-1)
		got, err := scanAll(t, NewReader("f", strings.NewReader(filler+"\n"+row+"\r\ny\n\"open")), 3)
		if !slices.Equal(got, []string{row, filler, "y"}) || err == nil || !strings.HasPrefix(err.Error(), "f:5: ") {
			t.Errorf("shifted by %d: %.20q, %v", shift, got, err)
		}
	}
}

func TestFailedReadKeepsBackTheCutRow(t *testing.T) {
	broken := errors.New("broken")
	source := io.MultiReader(iotest.OneByteReader(strings.NewReader("a\nb\ncu")), iotest.ErrReader(broken))
	got, err := scanAll(t, NewReader("f", source), 2)
	if !slices.Equal(got, []string{"a", "b"}) || !errors.Is(err, broken) || err.Error() != "f:3: broken" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSkipLinesGoesPastTheHead(t *testing.T) {
	const comment, count = "% a comment of some length\r\n\n", 100_000
	r := NewReader("f", strings.NewReader(strings.Repeat(comment, count)+"a\n"))
	r.SkipLines(func(line []byte, _ int64) bool { return line[0] == '%' })
	if head, final := r.Head(); string(head) != "a\n" || !final || r.Lines != 2*count {
		t.Errorf("%.20q is left after %d lines", head, r.Lines)
	}
}

func TestDecodeGoesPastTheHead(t *testing.T) {
	const count = headBytes/100 + 1000
	r := NewReader("f", iotest.HalfReader(strings.NewReader(strings.Repeat(strings.Repeat("\xe9", 99)+"\n", count))))
	if err := r.Decode("latin1"); err != nil {
		t.Fatal(err)
	}
	got, err := scanAll(t, r, 2)
	if err != nil || !slices.Equal(got, slices.Repeat([]string{strings.Repeat("é", 99)}, count)) {
		t.Errorf("%d rows, %v; want %d alike", len(got), err, count)
	}
}
