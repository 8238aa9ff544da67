package webgraph

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func decodeAll(h header, data []byte) (lists [][]int32, err error) {
	err = newDecoder(h, bytes.NewReader(data)).each(func(_ int64, targets []int32) error {
		lists = append(lists, slices.Clone(targets))
		return nil
	})
	return lists, err
}

// drawFile makes a graph with runs and with lists that resemble earlier ones,
// and stores it with any settings.
func drawFile(t *rapid.T) (h header, lists [][]int32, data []byte) {
	anyCode := rapid.SampledFrom([]code{unary, gamma, delta, 1, 2, 3, 4, 5, 7, 11})
	nodes := rapid.IntRange(1, 40).Draw(t, "nodes")
	h = header{
		nodes:       int64(nodes),
		window:      rapid.SampledFrom([]int64{0, 1, 2, 7, 1<<31 - 1}).Draw(t, "window"),
		minInterval: rapid.Int64Range(0, 5).Draw(t, "minInterval"),
	}
	c := &h.codes
	for _, part := range []*code{&c.degree, &c.reference, &c.blockCount, &c.block, &c.interval, &c.residual} {
		*part = anyCode.Draw(t, "code")
	}
	lists, backs := make([][]int32, nodes), make([]int, nodes)
	for node := range lists {
		backs[node] = rapid.IntRange(0, min(node, int(h.window))).Draw(t, "back")
		var list []int32
		for _, target := range lists[node-backs[node]] {
			if rapid.Bool().Draw(t, "copy") {
				list = append(list, target)
			}
		}
		for _, first := range rapid.SliceOfN(rapid.IntRange(0, nodes-1), 0, 4).Draw(t, "runs") {
			for i := range rapid.IntRange(1, min(7, nodes-first)).Draw(t, "length") {
				list = append(list, int32(first+i))
			}
		}
		slices.Sort(list)
		lists[node] = slices.Compact(list)
		h.arcs += int64(len(lists[node]))
	}
	return h, lists, encode(h, lists, backs)
}

func TestAnySettingsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written, want, data := drawFile(t)
		h, err := parseHeader(written.properties(), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decodeAll(h, data); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v (%v), want %v", got, err, want)
		}
	})
}

func TestEveryCutIsCaught(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, _, data := drawFile(t)
		size := rapid.IntRange(0, len(data)-1).Draw(t, "size")
		if _, err := decodeAll(h, data[:size]); !errors.Is(err, errCut) {
			t.Fatalf("%d of %d bytes: got %v", size, len(data), err)
		}
	})
}

func TestDamageIsNamed(t *testing.T) {
	// With gamma for every code, a file is just a series of numbers.
	h := header{nodes: 4, arcs: 6, window: 1, minInterval: 2, codes: codes{gamma, gamma, gamma, gamma, gamma, gamma}}
	zeroToTwo := []int64{3, 0, 1, 0, 1} // degree 3, no model, one interval, from 0, of 2+1
	then := func(more ...int64) []int64 { return slices.Concat(zeroToTwo, more) }
	for _, test := range []struct {
		numbers []int64
		want    string
	}{
		{[]int64{5}, "node 0 of 4, at byte 0: the list claims 5 targets"},
		{then(4), "node 1 of 4, at byte 1: there are more arcs than the 6"},
		{[]int64{1, 1}, "copies from 1 nodes back, but only 0"},
		{then(0, 1, 2), "copies from 2 nodes back, but only 1"},
		{then(1, 1, 1, 4), "copies past the end of node 0's"},
		{then(1, 1, 1<<40, 0, 0, 0, 0, 0), "copies past the end"},
		{then(2, 1, 0), "a list of 2 targets copies 3"},
		{[]int64{2, 0, 1, 0, 1}, "intervals are longer than the list"},
		{[]int64{2, 0, 1, 1, 0}, "target -1 is outside 0 to 3"},
		{[]int64{2, 0, 1, 6, 0}, "target 4 is outside"},
		{[]int64{1, 0, 0, 3}, "target -2 is outside"},
		{[]int64{2, 0, 0, 0, 3}, "target 4 is outside"},
		{[]int64{3, 0, 1, 0, 0, 2}, "has target 1 twice"},
		{then(2, 1, 1, 1, 0, 1), "has target 0 twice"},
		{then(0, 0, 0), "found 3 arcs, but the properties say 6"},
		{then(3, 1, 0, 0, 0, 0), "after 4 nodes, at byte 3: data follows the last node"},
		{then(3, 1, 0, 0), "node 3 of 4, at byte 2: the file ends too early"},
	} {
		var bits strings.Builder
		for _, n := range test.numbers {
			bits.WriteString(spell(gamma, n))
		}
		_, err := decodeAll(h, pack(bits.String()))
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.HasSuffix(err.Error(), fetchBoth) {
			t.Errorf("%v: got %v, want %q and a remedy", test.numbers, err, test.want)
		}
	}
}

func TestOnlyAWordOfPaddingMayFollow(t *testing.T) {
	h := header{nodes: 1, codes: defaultCodes}
	for padding, want := range map[int]error{0: nil, 7: nil, 16: nil, 17: errExtraData, 1 << 17: errExtraData} {
		if _, err := decodeAll(h, append(pack("1"), make([]byte, padding)...)); !errors.Is(err, want) {
			t.Errorf("%d zero bytes: got %v, want %v", padding, err, want)
		}
	}
}

func TestReadFailureIsNotCalledDamage(t *testing.T) {
	failure := errors.New("disk on fire")
	source := io.MultiReader(bytes.NewReader([]byte{0xff}), iotest.ErrReader(failure))
	err := newDecoder(header{nodes: 20, codes: defaultCodes}, source).each(func(int64, []int32) error { return nil })
	if !errors.Is(err, failure) || strings.Contains(err.Error(), fetchBoth) {
		t.Errorf("got %v", err)
	}
}

// Whatever the bytes, a file that is accepted is the graph its header describes.
func FuzzDecode(f *testing.F) {
	lists := [][]int32{{1, 2, 3, 4, 7}, {0, 2, 3, 7}, nil, {3}, nil, {0, 1, 2, 3}, {1, 3, 5}, nil}
	seed := header{window: 7, minInterval: 2, codes: defaultCodes}
	f.Add(encode(seed, lists, []int{0, 1, 0, 0, 0, 5, 1, 0}), uint8(8), uint16(17), uint8(7), uint8(2), uint8(5))
	f.Fuzz(func(t *testing.T, data []byte, nodes uint8, arcs uint16, window, minInterval, residual uint8) {
		h := header{int64(nodes), int64(arcs), int64(window), int64(minInterval), defaultCodes}
		h.codes.residual = []code{unary, gamma, delta, 1, 2, 3, 31, maxNumberBits}[residual%8]
		lists, err := decodeAll(h, data)
		var total int64
		for _, list := range lists {
			total += int64(len(list))
			for i, target := range list {
				if target < 0 || int64(target) >= h.nodes || i > 0 && target <= list[i-1] {
					t.Fatalf("yielded %v among %d nodes", list, h.nodes)
				}
			}
		}
		if err == nil && (int64(len(lists)) != h.nodes || total != h.arcs) {
			t.Fatalf("accepted %d nodes and %d arcs for %+v", len(lists), total, h)
		}
	})
}
