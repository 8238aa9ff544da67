package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sorter Sorter[int] // shared, so that its spare room is reused
	for range 500 {
		low := random.IntN(64)
		mask := ^uint64(0) >> random.IntN(64) << low
		varying := ^uint64(0) >> random.IntN(64) << random.IntN(32)
		keys := make([]uint64, random.IntN(1<<random.IntN(14)))
		places := make([]int, len(keys))
		for i := range keys {
			keys[i], places[i] = random.Uint64()|^varying, i
		}
		wantPlaces := slices.Clone(places)
		slices.SortStableFunc(wantPlaces, func(a, b int) int { return cmp.Compare(keys[a]&mask, keys[b]&mask) })
		var wantKeys []uint64
		for _, place := range wantPlaces {
			wantKeys = append(wantKeys, keys[place])
		}

		alone := slices.Clone(keys)
		sorter.Sort(alone, nil, mask)
		sorter.Sort(keys, places, mask)
		if !slices.Equal(alone, wantKeys) || !slices.Equal(keys, wantKeys) || !slices.Equal(places, wantPlaces) {
			t.Fatalf("%d keys that vary in %#x are not sorted by %#x", len(keys), varying, mask)
		}
	}
}

func TestSortedAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		varying := ^uint64(0) >> random.IntN(64) << random.IntN(32)
		keys := make([]uint64, random.IntN(1<<random.IntN(14)))
		places := make([]int, len(keys))
		for i := range keys {
			keys[i], places[i] = random.Uint64()|^varying, i
		}
		wantPlaces := slices.Clone(places)
		slices.SortStableFunc(wantPlaces, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
		gotKeys, gotPlaces, err := Sorted(t.Context(), 3, keys, places)
		if err != nil || !slices.Equal(gotKeys, slices.Sorted(slices.Values(keys))) || !slices.Equal(gotPlaces, wantPlaces) {
			t.Fatalf("%d keys that vary in %#x are not sorted (%v)", len(keys), varying, err)
		}
	}
}
