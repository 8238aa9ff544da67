package combine

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Keys that differ in one byte, at any place, must stay apart.
func keysNearEachOther() *rapid.Generator[[]byte] {
	return rapid.Custom(func(t *rapid.T) []byte {
		key := make([]byte, rapid.IntRange(0, shortKeyBytes+3).Draw(t, "length"))
		if len(key) > 0 {
			key[rapid.IntRange(0, len(key)-1).Draw(t, "place")] = rapid.ByteRange(0, 1).Draw(t, "byte")
		}
		return key
	})
}

func TestATableFoldsLikeAMapAndFillsAlikeEachTime(t *testing.T) {
	fold := func(a, b int) int { return 31*a + b } // order matters
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(keysNearEachOther(), 300, 600).Draw(t, "keys")
		table := New[int](rapid.SampledFrom([]int{0, 2000, 1 << 20}).Draw(t, "limit"))
		var fills [2][]int
		for pass := range fills {
			want := map[string]int{}
			for i, key := range keys {
				want[string(key)] = fold(want[string(key)], i)
				if !table.Add(key, i, fold) && i < len(keys)-1 {
					continue
				}
				got := map[string]int{}
				for key, value := range table.All() {
					got[string(key)] += *value
				}
				if !maps.Equal(got, want) {
					t.Fatalf("got %v, want %v", got, want)
				}
				fills[pass] = append(fills[pass], i)
				table.Clear()
				clear(want)
			}
		}
		if !slices.Equal(fills[0], fills[1]) {
			t.Fatalf("a fresh and a used table were full at %v", fills)
		}
	})
}
