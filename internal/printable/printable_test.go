package printable

import "testing"

func TestOnlyWhatCouldActIsSpeltOut(t *testing.T) {
	for text, want := range map[string]string{
		`São "Paulo" \ 東京`: `São "Paulo" \ 東京`,
		"\x1b[2J\r\n\t":    `\x1b[2J\r\n\t`,
		"\u009b\u202e\xff": `\u009b\u202e\xff`,
	} {
		if got := Line(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got, want := Lines("a\x00\n\tb"), "a\\x00\n    b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
