package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rondo/rondo/tools/internal/asm"
)

// One window of 64 bytes has room for this many of the longest lines, and so
// no branch depends on how long they are.
const windowLines, mostDigits = 3, 8

// repeated returns a vector with the same word throughout.
func repeated(word uint64) reg.VecVirtual {
	scalar, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), scalar)
	build.VMOVQ(scalar, vector.AsX())
	build.VPBROADCASTQ(vector.AsX(), vector)
	return vector
}

// lengthTable has 32 bytes for each two lengths of ids: the bits by which each
// is shifted to end its word, and the least id of each length.
func lengthTable() operand.Mem {
	least := [mostDigits]uint64{0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}
	table := build.GLOBL("idLengths", build.RODATA|build.NOPTR)
	for entry := range mostDigits * mostDigits {
		first, second := entry/mostDigits, entry%mostDigits // less one
		for i, word := range []uint64{uint64(56 - 8*first), uint64(56 - 8*second), least[first], least[second]} {
			build.DATA(32*entry+8*i, operand.U64(word))
		}
	}
	return table
}

type pairScanner struct {
	text, ends, delimiter, lengths reg.Register
	start, separators              reg.GPVirtual // in the window
	zeros, tens, hundreds, myriads reg.VecVirtual
}

func emitPairs() {
	table := lengthTable()
	asm.Begin("pairsAVX2", "func(text, lastWindow *byte, delimiter uint64, ends, lastRoom *int64) (size, ids int)")
	s := pairScanner{
		text: asm.Param("text"), ends: asm.Param("ends"), delimiter: asm.Param("delimiter"), lengths: build.GP64(),
		start: build.GP64(), separators: build.GP64(), zeros: repeated(0x3030303030303030),
		tens: repeated(0x010a010a010a010a), hundreds: repeated(0x0001006400010064), myriads: repeated(0x0001271000012710),
	}
	aboveNine := repeated(0x7676767676767676)
	build.LEAQ(table, s.lengths)

	build.Label("window")
	build.XORQ(s.start, s.start)
	build.CMPQ(s.text, inPlace("lastWindow"))
	build.JHI(operand.LabelRef("done"))
	build.CMPQ(s.ends, inPlace("lastRoom"))
	build.JHI(operand.LabelRef("done"))
	upper := build.GP64()
	for half, mask := range []reg.GPVirtual{s.separators, upper} {
		digits := build.YMM()
		build.VPXOR(operand.Mem{Base: s.text, Disp: 32 * half}, s.zeros, digits)
		build.VPADDUSB(aboveNine, digits, digits)
		build.VPMOVMSKB(digits, mask.As32())
	}
	build.SHLQ(operand.Imm(32), upper)
	build.ORQ(upper, s.separators)
	for line := range windowLines {
		s.line(string(rune('A' + line)))
	}
	build.ADDQ(s.start, s.text)
	build.JMP(operand.LabelRef("window"))

	build.Label("done")
	build.ADDQ(s.start, s.text)
	build.SUBQ(inPlace("text"), s.text)
	build.Store(s.text, build.Return("size"))
	build.SUBQ(inPlace("ends"), s.ends)
	build.SHRQ(operand.Imm(3), s.ends)
	build.Store(s.ends, build.Return("ids"))
	asm.End()
}

// nextSeparator returns its place, and the length less one of the id that it ends.
func (s pairScanner) nextSeparator(idStart reg.Register) (place, length reg.GPVirtual) {
	place, length = build.GP64(), build.GP64()
	build.TZCNTQ(s.separators, place)
	build.BLSRQ(s.separators, s.separators)
	build.LEAQ(operand.Mem{Base: place, Disp: -1}, length)
	build.SUBQ(idStart, length)
	build.CMPQ(length, operand.Imm(mostDigits))
	build.JCC(operand.LabelRef("done"))
	return place, length
}

// line takes one, or leaves start at its beginning and goes to done.
func (s pairScanner) line(name string) {
	at := func(place reg.Register) operand.Mem { return operand.Mem{Base: s.text, Index: place, Scale: 1} }
	middle, entry := s.nextSeparator(s.start)
	build.CMPB(at(middle), s.delimiter.(reg.GPVirtual).As8())
	build.JNE(operand.LabelRef("done"))
	build.INCQ(middle)
	end, second := s.nextSeparator(middle)
	build.CMPB(at(end), operand.Imm('\n'))
	build.JEQ(operand.LabelRef("ended" + name))
	build.CMPW(at(end), operand.U16('\n'<<8|'\r'))
	build.JNE(operand.LabelRef("done"))
	build.BLSRQ(s.separators, s.separators)
	build.INCQ(end)
	build.Label("ended" + name)

	build.LEAQ(operand.Mem{Base: second, Index: entry, Scale: mostDigits}, entry)
	build.SHLQ(operand.Imm(5), entry)
	lengths := operand.Mem{Base: s.lengths, Index: entry, Scale: 1}
	ids, padded := build.XMM(), build.XMM()
	build.VMOVQ(at(s.start), ids)
	build.VMOVHPS(at(middle), ids, ids)
	build.VPXOR(s.zeros.AsX(), ids, ids)
	build.VPSLLVQ(lengths, ids, ids)
	// The digits are joined in twos, in fours, and all together.
	build.VPMADDUBSW(s.tens.AsX(), ids, ids)
	build.VPMADDWD(s.hundreds.AsX(), ids, ids)
	build.VPACKUSDW(ids, ids, ids)
	build.VPMADDWD(s.myriads.AsX(), ids, ids)
	build.VPMOVZXDQ(ids, ids)
	build.VPSUBQ(lengths.Offset(16), ids, padded) // negative after a leading zero
	build.VTESTPD(padded, padded)
	build.JNE(operand.LabelRef("done"))
	build.VMOVDQU(ids, operand.Mem{Base: s.ends})
	build.ADDQ(operand.Imm(16), s.ends)
	build.LEAQ(operand.Mem{Base: end, Disp: 1}, s.start)
}
