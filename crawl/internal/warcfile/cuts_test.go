package warcfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func cutsOf(t rapid.TB, file string, step int64) []int64 {
	cuts, err := Cuts(strings.NewReader(file), int64(len(file)), step)
	if err != nil {
		t.Fatal(err)
	}
	return cuts
}

func TestPiecesMakeUpTheWhole(t *testing.T) {
	inner := slices.Repeat([]string{record("inner", noise(700))}, 300)
	blocks := []string{noise(10), noise(30_000), noise(90_000), gzipped(inner...), strings.Join(inner, "")}
	var forms [3][]string
	for i, block := range blocks {
		text := record(fmt.Sprint(i), block)
		forms[0], forms[1], forms[2] = append(forms[0], text), append(forms[1], gzipped(text)), append(forms[2], stored(text))
	}
	cutFiles := 0
	rapid.Check(t, func(t *rapid.T) {
		var parts, names []string
		plain := rapid.SampledFrom([]int{0, 0, 4, 99}).Draw(t, "plain records")
		for i, block := range rapid.SliceOfN(rapid.IntRange(0, len(blocks)-1), 8, 16).Draw(t, "blocks") {
			form := 0
			if i >= plain {
				form = rapid.IntRange(1, 2).Draw(t, "form")
			}
			parts, names = append(parts, forms[form][block]), append(names, fmt.Sprint(block))
		}
		file := strings.Join(parts, "")
		damaged := rapid.Bool().Draw(t, "damaged")
		if damaged {
			at := rapid.IntRange(0, len(parts)-1).Draw(t, "at")
			parts[at] = flipped(parts[at], rapid.IntRange(0, len(parts[at])-1).Draw(t, "byte"))
			file = strings.Join(parts, "")
		}
		cuts := cutsOf(t, file, rapid.Int64Range(100_000, 400_000).Draw(t, "step"))
		cutFiles += min(len(cuts), 1)
		whole, errWhole := walkFile(file)
		pieces, err := walkFile(file, cuts...)
		if errors.Join(errWhole, err) != nil || !slices.Equal(pieces.places, whole.places) || !slices.Equal(pieces.faults, whole.faults) {
			t.Fatal(cuts, pieces.faults, whole.faults, errWhole, err)
		}
		if !damaged && !slices.Equal(pieces.events, names) {
			t.Fatal(pieces)
		}
	})
	if cutFiles < 10 {
		t.Errorf("only %d files were cut", cutFiles)
	}
}

func TestWhatIsCut(t *testing.T) {
	records := slices.Repeat([]string{record("a", noise(10_000))}, 100)
	whole := strings.Join(records, "")
	for file, want := range map[string]int{whole: 4, gzipped(records...): 4, gzipped(whole): 0} {
		if got := cutsOf(t, file, 200_000); len(got) != want {
			t.Errorf("got %v, want %d cuts", got, want)
		}
	}
}

func TestAFalseCutIsDisproved(t *testing.T) {
	archive := gzipped(slices.Repeat([]string{record("inner", noise(10_000))}, 50)...)
	// Only in a plain record that follows a gzipped one can a long row of members show.
	file := gzipped(record("a", "")) + record("b", archive)
	if _, err := walkFile(file, cutsOf(t, file, 200_000)...); !errors.Is(err, ErrFalseCut) {
		t.Error(err)
	}
	if got, err := walkStream(file); err != nil || got.String() != "a b" {
		t.Error(got, err)
	}
}
