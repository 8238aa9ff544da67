package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTranslateLooksUpEachKey(t *testing.T) {
	table := make([]uint32, 1000)
	for key := range table {
		table[key] = uint32(key*key + 1<<31)
	}
	for set := pureGo; set <= best(); set++ {
		for n := range 120 {
			var keys, want []uint32
			for i := range n + 1 {
				keys, want = append(keys, uint32(7*i)), append(want, uint32(49*i*i+1<<31))
			}
			want[n] = keys[n] // a fence
			if translateWith(set, keys[:n], table); !slices.Equal(keys, want) {
				t.Fatalf("instruction set %d gave %v, want %v", set, keys, want)
			}
		}
	}
}

func TestFindSeesTheHomeLineOnly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	slots, filled := make([]Slot, 256), map[int]int{}
	var hashes, want []uint64
	for ref := range uint64(400) {
		hash := random.Uint64()
		home := int(hash/(1<<58)) * LineSlots
		if hashes, want = append(hashes, hash), append(want, 0); filled[home] < LineSlots && ref%2 == 0 {
			slots[home+filled[home]].Hash.Store(hash)
			slots[home+filled[home]].Ref.Store(ref + 1<<40)
			filled[home]++
			want[ref] = ref + 1<<40
		}
	}
	for set := pureGo; set <= best(); set++ {
		refs := slices.Repeat([]uint64{7}, len(hashes)+1)
		if findWith(set, refs[:len(hashes)], hashes, slots); !slices.Equal(refs, append(want, 7)) {
			t.Fatalf("instruction set %d gave %v, want %v", set, refs, want)
		}
	}
}

func TestCountCountsEachKeyOnce(t *testing.T) {
	const kinds = 7
	for set := pureGo; set <= best(); set++ {
		for n := range 120 {
			keys, got, want := make([]uint32, n+1), make([]uint32, kinds), make([]uint32, kinds)
			for i := range keys {
				keys[i] = uint32(i % kinds)
			}
			for key := range want {
				want[key] = uint32((n + kinds - 1 - key) / kinds)
			}
			if countWith(set, keys[:n], got); !slices.Equal(got, want) {
				t.Fatalf("instruction set %d gave %v, want %v", set, got, want)
			}
		}
	}
}
