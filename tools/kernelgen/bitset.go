package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rondo/rondo/tools/internal/asm"
)

// A bitSet has a word of wordBytes for each 32 keys, which starts with their bits.
type bitSet struct {
	words     reg.Register
	wordBytes uint8
}

func (s bitSet) wordOf(key operand.Op) operand.Mem {
	word := build.GP64()
	build.MOVL(key, word.As32())
	build.SHRL(operand.Imm(5), word.As32())
	return operand.Mem{Base: s.words, Index: word, Scale: s.wordBytes}
}

// emitMark takes the keys in fours, since most fours are marked already. It reads
// lookAhead keys past the n that it marks.
func emitMark() {
	const group = 4
	asm.Begin("markAhead", "func(keys *uint32, n int, set *uint64) (fresh int)")
	keys, n := asm.Param("keys"), asm.Param("n")
	s, fresh, marked := bitSet{asm.Param("set"), 4}, build.GP64(), build.GP32()
	keyAt := func(i int) operand.Mem { return operand.Mem{Base: keys, Disp: 4 * i} }
	build.XORQ(fresh, fresh)

	build.Label("group")
	build.MOVL(operand.U32(1), marked)
	var loaded [group]reg.GPVirtual
	var words [group]operand.Mem
	for i := range group {
		build.PREFETCHT0(s.wordOf(keyAt(i + lookAhead)))
		bit := build.GP32()
		loaded[i] = build.GP32()
		build.MOVL(keyAt(i), loaded[i])
		words[i] = s.wordOf(loaded[i])
		build.SHRXL(loaded[i], words[i], bit)
		build.ANDL(bit, marked)
	}
	build.JNE(operand.LabelRef("next"))
	for i, word := range words {
		build.MOVL(word, marked)
		build.BTSL(loaded[i], marked)
		build.SBBQ(operand.I8(-1), fresh) // adds 1 unless the bit was set
		build.MOVL(marked, word)
	}
	build.Label("next")
	build.ADDQ(operand.Imm(4*group), keys)
	build.SUBQ(operand.Imm(group), n)
	build.JGT(operand.LabelRef("group"))
	build.Store(fresh, build.Return("fresh"))
	build.RET()
}

func emitRank() {
	asm.Begin("rankAhead", "func(keys *uint32, n int, set *uint32)")
	keys, s := asm.Param("keys"), bitSet{asm.Param("set"), 8}
	keyAt := func(i reg.Register) operand.Mem { return operand.Mem{Base: keys, Index: i, Scale: 4} }
	wordAt := func(i reg.Register) operand.Mem { return s.wordOf(keyAt(i)) }
	eachAhead(wordAt, func(i reg.Register) {
		word, rank := wordAt(i), build.GP32()
		build.MOVL(keyAt(i), rank)
		build.ANDL(operand.Imm(31), rank)
		build.BZHIL(rank, word, rank)
		build.POPCNTL(rank, rank)
		build.ADDL(word.Offset(4), rank)
		build.MOVL(rank, keyAt(i))
	})
}
