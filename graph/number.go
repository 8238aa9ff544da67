package graph

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/radix"
)

// A numbering turns keys into node numbers.
type numbering struct {
	names    names.Table
	labelled int
	small    idRanks
	nodeOf   [keySpaces][]uint32 // by key, or for small ids by rank; nil if the rank is the number
}

func (n *numbering) apply(space keySpace, edges []uint64) {
	if space == smallIDs {
		n.small.apply(edges)
	}
	if nodeOf := n.nodeOf[space]; nodeOf != nil {
		kernel.Translate(endsOf(edges), nodeOf)
	}
}

// endsOf views edges as their keys, for work that treats both ends alike.
func endsOf(edges []uint64) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&edges[0])), 2*len(edges))
}

// number puts the names of all three key spaces in order.
func (b *Builder) number(ctx context.Context, threads int) (*numbering, error) {
	var small idBitmap
	for _, batch := range b.batches {
		small.addAll(batch.seen)
	}
	b.ids.discardSlots()
	b.texts.discardSlots()
	n := &numbering{small: small.ranks()}
	large, named := len(b.ids.entries), len(b.texts.entries)
	keys := n.small.count + large + named
	if keys > math.MaxUint32 {
		return nil, assemble.TooManyNodes()
	}
	if large+named == 0 && n.small.consecutive() {
		n.names = names.Table{Count: keys, FirstID: int64(n.small.first)}
		return n, nil
	}
	ids := slices.AppendSeq(make([]int64, 0, keys), small.all())
	if large+named == 0 {
		n.names = names.Table{Count: keys, IDs: ids}
		return n, nil
	}

	for _, id := range b.ids.entries {
		ids = append(ids, int64(id))
	}
	nodeOf := hugemem.Make[uint32](keys)
	n.nodeOf = [keySpaces][]uint32{nodeOf[:n.small.count], nodeOf[n.small.count:][:large], nodeOf[keys-named:]}
	var err error
	if all, ok := b.texts.appendAsIDs(ids); ok {
		n.names, err = sortIDs(ctx, threads, all, nodeOf)
	} else {
		n.names, err = sortTexts(ctx, threads, b.texts.afterIDs(ids), nodeOf)
	}
	if n.names.Count > MaxNodes {
		return nil, assemble.TooManyNodes()
	}
	return n, err
}

// appendAsIDs succeeds if every text is the plain spelling of an id.
func (t *internTable) appendAsIDs(ids []int64) ([]int64, bool) {
	for _, place := range t.entries {
		id, ok := names.ParseID(t.textAt(place))
		if !ok {
			return nil, false
		}
		ids = append(ids, id)
	}
	return ids, true
}

// A keyedText remembers where a name stood before sorting.
type keyedText struct {
	text []byte
	key  uint32
}

// afterIDs lists the ids as text, and then the table's texts.
func (t *internTable) afterIDs(ids []int64) []keyedText {
	all := make([]keyedText, 0, len(ids)+len(t.entries))
	var room hugemem.Arena[byte]
	for _, id := range ids {
		all = append(all, keyedText{strconv.AppendInt(room.Take(20)[:0], id, 10), uint32(len(all))})
	}
	for _, place := range t.entries {
		all = append(all, keyedText{t.textAt(place), uint32(len(all))})
	}
	return all
}

func sortIDs(ctx context.Context, threads int, ids []int64, nodeOf []uint32) (names.Table, error) {
	least := slices.Min(ids)
	offsets, keys := hugemem.Make[uint64](len(ids)), hugemem.Make[uint32](len(ids))
	for key, id := range ids {
		offsets[key], keys[key] = uint64(id-least), uint32(key)
	}
	offsets, keys, err := radix.Sorted(ctx, threads, offsets, keys)
	if err != nil {
		return names.Table{}, err
	}
	ids = ids[:0]
	for i, offset := range offsets {
		if i == 0 || offset != offsets[i-1] {
			ids = append(ids, least+int64(offset))
		}
		nodeOf[keys[i]] = uint32(len(ids) - 1)
	}
	if ids[len(ids)-1]-least == int64(len(ids)-1) { // so that the form does not depend on how the ids came
		return names.Table{Count: len(ids), FirstID: least}, nil
	}
	return names.Table{Count: len(ids), IDs: ids}, nil
}

func sortTexts(ctx context.Context, threads int, all []keyedText, nodeOf []uint32) (names.Table, error) {
	table, size := names.Table{Numeric: true}, 0
	for _, name := range all {
		table.Numeric = table.Numeric && names.IsInteger(name.text)
		size += len(name.text)
	}
	order := names.Order(table.Numeric)
	all, err := parallel.Sort(ctx, threads, all, func(a, b keyedText) int { return order(a.text, b.text) })
	if err != nil {
		return table, err
	}
	table.Text, table.Starts = hugemem.Make[byte](size)[:0], make([]int64, 1, len(all)+1)
	for i, name := range all {
		if i == 0 || !bytes.Equal(name.text, all[i-1].text) {
			table.Text = append(table.Text, name.text...)
			table.Starts = append(table.Starts, int64(len(table.Text)))
			table.Count++
		}
		nodeOf[name.key] = uint32(table.Count - 1)
	}
	return table, nil
}
