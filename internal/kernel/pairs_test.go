package kernel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPairsTakesThePlainLinesAndNoOther(t *testing.T) {
	const id = `(0|[1-9][0-9]{0,15})`
	written := rapid.SampledFrom([]string{`(0|[1-9][0-9]{0,7})`, id, `[1-9][0-9]{13,15}`})
	plain := regexp.MustCompile(`^` + id + `,` + id + `\r?\n`)
	odd := rapid.SampledFrom([]string{"0", "9", "/", ":", ",", ";", "\r", "\n", "\x00", "\xb0", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		id := written.Draw(t, "id")
		text := strings.Join(rapid.SliceOfN(rapid.StringMatching(id+`,`+id+`\r?\n`), 0, 30).Draw(t, "lines"), "")
		for _, extra := range rapid.SliceOfN(odd, 0, 2).Draw(t, "oddities") {
			at := rapid.IntRange(0, len(text)).Draw(t, "at")
			text = text[:at] + extra + text[at:]
		}
		room := rapid.IntRange(0, 70).Draw(t, "room")
		ends := slices.Repeat([]int64{-1}, room+8)
		size, ids := Pairs([]byte(text), ',', ends[:room])

		var want []int64
		for taken := text[:size]; taken != ""; {
			line := plain.FindStringSubmatch(taken)
			if line == nil {
				t.Fatalf("it took %q", taken)
			}
			for _, digits := range line[1:] {
				n, _ := strconv.ParseInt(digits, 10, 64)
				want = append(want, n)
			}
			taken = taken[len(line[0]):]
		}
		if ids > room || !slices.Equal(ends, append(want, slices.Repeat([]int64{-1}, len(ends)-ids)...)) {
			t.Fatalf("got %d ids in %v, want %v", ids, ends, want)
		}
		if rest := text[size:]; best() != pureGo && len(rest) >= 80 && room-ids >= 6 && plain.MatchString(rest) {
			t.Fatalf("it left %q", rest)
		}
	})
}

func TestPairsStopsAtEachOddLine(t *testing.T) {
	const digits = "123456789012345678"
	plain := regexp.MustCompile(`^(0|[1-9][0-9]{0,15}),(0|[1-9][0-9]{0,15})\r?\n$`)
	ids := []string{""}
	for n := range len(digits) {
		ids = append(ids, digits[:n+1], "0"+digits[:n])
	}
	// These put the line at each place of a window that it can have.
	befores := []string{"", "1,2\n1,2\n", "12345678,12345678\r\n12345678,12345678\r\n"}
	for n := 2; n <= 32; n++ {
		befores = append(befores, digits[:(n+1)/2]+","+digits[:n/2]+"\r\n")
	}
	after, ends := strings.Repeat("1,2\n", 21), make([]int64, 64)
	for _, source := range ids {
		for _, target := range ids {
			for _, form := range [][2]string{{",", "\n"}, {",", "\r\n"}, {",", "\r"}, {";", "\n"}} {
				line := source + form[0] + target + form[1]
				isPlain := plain.MatchString(line)
				a, _ := strconv.ParseInt(source, 10, 64)
				b, _ := strconv.ParseInt(target, 10, 64)
				for _, before := range befores {
					size, n := Pairs([]byte(before+line+after), ',', ends)
					at := 2 * strings.Count(before, "\n")
					if taken := size > len(before); taken != (isPlain && best() != pureGo) || taken && !slices.Equal(ends[at:at+2], []int64{a, b}) {
						t.Fatalf("%q after %q: got %v from %d bytes", line, before, ends[:n], size)
					}
				}
			}
		}
	}
}
