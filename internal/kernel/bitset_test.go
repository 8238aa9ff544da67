package kernel

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const setKeys = 256

func someKeys() *rapid.Generator[[]uint32] {
	return rapid.Custom(func(t *rapid.T) []uint32 {
		n := rapid.IntRange(0, 300).Draw(t, "n")
		return rapid.SliceOfN(rapid.Uint32Range(0, setKeys-1), n, n).Draw(t, "keys")
	})
}

func TestMarkCountsEachNewKeyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		batches := rapid.SliceOfN(someKeys(), 1, 3).Draw(t, "batches")
		for set := pureGo; set <= best(); set++ {
			words, seen := make([]uint64, setKeys/64), map[uint32]bool{}
			for _, keys := range batches {
				before := len(seen)
				for _, key := range keys {
					seen[key] = true
				}
				if fresh := markWith(set, keys, words); fresh != len(seen)-before {
					t.Fatalf("instruction set %d counted %d, want %d", set, fresh, len(seen)-before)
				}
			}
			for key := range uint32(setKeys) {
				if marked := words[key/64]>>(key%64)&1 == 1; marked != seen[key] {
					t.Fatalf("instruction set %d: key %d is marked: %v", set, key, marked)
				}
			}
		}
	})
}

func TestRankIsThePlaceAmongTheSortedKeys(t *testing.T) {
	const earlier, fence = 1 << 31, 7
	rapid.Check(t, func(t *rapid.T) {
		keys := someKeys().Draw(t, "keys")
		members := slices.Compact(slices.Sorted(slices.Values(keys)))
		place := func(key uint32) uint32 {
			at, _ := slices.BinarySearch(members, key)
			return earlier + uint32(at)
		}
		words := make([]RankedWord, setKeys/32)
		var want []uint32
		for _, key := range keys {
			words[key/32].Bits |= 1 << (key % 32)
			words[key/32].Below = place(key &^ 31)
			want = append(want, place(key))
		}
		want = append(want, fence)
		for set := pureGo; set <= best(); set++ {
			got := append(slices.Clone(keys), fence)
			if rankWith(set, got[:len(keys)], words); !slices.Equal(got, want) {
				t.Fatalf("instruction set %d gave %v, want %v", set, got, want)
			}
		}
	})
}
