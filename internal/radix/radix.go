// Package radix sorts 64-bit keys stably, with an optional value beside each.
package radix

import "math/bits"

const maxDigitBits = 12

// A Sorter keeps its spare room between calls. The zero value is ready.
type Sorter[V any] struct {
	keys   []uint64
	values []V
}

// Sort orders keys by the bits that are set in mask, which must be adjacent,
// and moves values, unless nil, along with them.
func (s *Sorter[V]) Sort(keys []uint64, values []V, mask uint64) {
	if mask &= differing(keys); mask == 0 {
		return
	}
	low, high := bits.TrailingZeros64(mask), bits.Len64(mask)
	widest := min(maxDigitBits, max(4, bits.Len(uint(len(keys)))))
	passes := (high - low + widest - 1) / widest
	width := (high - low + passes - 1) / passes

	if len(s.keys) < len(keys) {
		s.keys = make([]uint64, len(keys))
	}
	if len(s.values) < len(values) {
		s.values = make([]V, len(values))
	}
	fromKeys, toKeys := keys, s.keys[:len(keys)]
	fromValues, toValues := values, s.values[:len(values)]
	for shift := low; shift < high; shift += width {
		distribute(toKeys, fromKeys, toValues, fromValues, uint(shift), min(width, high-shift))
		fromKeys, toKeys, fromValues, toValues = toKeys, fromKeys, toValues, fromValues
	}
	if &fromKeys[0] != &keys[0] {
		copy(keys, fromKeys)
		copy(values, fromValues)
	}
}

// differing returns the bits that are not the same in all keys.
func differing(keys []uint64) (mask uint64) {
	for _, key := range keys {
		mask |= key ^ keys[0]
	}
	return mask
}

func distribute[V any](toKeys, keys []uint64, toValues, values []V, shift uint, width int) {
	var next [1 << maxDigitBits]int
	mask := (uint64(1)<<width - 1) % uint64(len(next))
	shift %= 64
	// Some processors load nothing past a store whose address is unknown, so four are found first.
	rest := keys
	for ; len(rest) >= 4; rest = rest[4:] {
		a, b, c, d := &next[rest[0]>>shift&mask], &next[rest[1]>>shift&mask], &next[rest[2]>>shift&mask], &next[rest[3]>>shift&mask]
		*a++
		*b++
		*c++
		*d++
	}
	for _, key := range rest {
		next[key>>shift&mask]++
	}
	total := 0
	for digit, count := range next[:mask+1] {
		next[digit] = total
		total += count
	}
	if len(values) == 0 {
		for ; len(keys) >= 4; keys = keys[4:] {
			w, x, y, z := keys[0], keys[1], keys[2], keys[3]
			i, j, k, m := Take(&next[w>>shift&mask]), Take(&next[x>>shift&mask]), Take(&next[y>>shift&mask]), Take(&next[z>>shift&mask])
			toKeys[i], toKeys[j], toKeys[k], toKeys[m] = w, x, y, z
		}
		for _, key := range keys {
			toKeys[Take(&next[key>>shift&mask])] = key
		}
		return
	}
	for i, key := range keys {
		place := &next[key>>shift&mask]
		toKeys[*place], toValues[*place] = key, values[i]
		*place++
	}
}

// Take returns the next place of a heap, and moves it on.
func Take(next *int) int {
	*next++
	return *next - 1
}
