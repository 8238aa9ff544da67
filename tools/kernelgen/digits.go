package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const shortDigits, longDigits = 8, 16

// joinDigits turns each 8 digits into a 32-bit number, by way of twos and fours.
// The numbers are packed at the start of each 16 bytes. width picks XMM or YMM.
func (s pairScanner) joinDigits(digits reg.VecVirtual, width func(reg.Vec) reg.Register) {
	ids := width(digits)
	build.VPMADDUBSW(width(s.tens), ids, ids)
	build.VPMADDWD(width(s.hundreds), ids, ids)
	build.VPACKUSDW(ids, ids, ids)
	build.VPMADDWD(width(s.myriads), ids, ids)
}

// lengthTable has 32 bytes for each two lengths of ids: the bits by which each
// is shifted to end its word, and the least id of each length.
func lengthTable() operand.Mem {
	least := [shortDigits]uint64{0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}
	table := build.GLOBL("idLengths", build.RODATA|build.NOPTR)
	for entry := range shortDigits * shortDigits {
		first, second := entry/shortDigits, entry%shortDigits // less one
		for i, word := range []uint64{uint64(56 - 8*first), uint64(56 - 8*second), least[first], least[second]} {
			build.DATA(32*entry+8*i, operand.U64(word))
		}
	}
	return table
}

func emitShortPairs() {
	table := lengthTable()
	s, entries := beginPairs("shortPairsAVX2", shortDigits, 3), build.GP64()
	build.LEAQ(table, entries)
	s.scan(func(source, target idText, refused operand.LabelRef) reg.Register {
		entry, ids, padded := source.length, build.XMM(), build.XMM()
		build.LEAQ(operand.Mem{Base: target.length, Index: source.length, Scale: shortDigits}, entry)
		build.SHLQ(operand.Imm(5), entry)
		lengths := operand.Mem{Base: entries, Index: entry, Scale: 1}
		build.VMOVQ(s.at(source.start), ids)
		build.VMOVHPS(s.at(target.start), ids, ids)
		build.VPXOR(s.zeros.AsX(), ids, ids)
		build.VPSLLVQ(lengths, ids, ids)
		s.joinDigits(ids, reg.Vec.AsX)
		build.VPMOVZXDQ(ids, ids)
		build.VPSUBQ(lengths.Offset(16), ids, padded) // negative after a leading zero
		build.VTESTPD(padded, padded)
		build.JNE(refused)
		return ids
	})
}

// longTable has, from the byte at a length less one, a shuffle that moves so many
// digits to the end of 16 bytes, and clears the rest. The least first digits follow.
func longTable() operand.Mem {
	const cleared = 0x80
	table := build.GLOBL("longIDs", build.RODATA|build.NOPTR)
	for i := range 2 * longDigits {
		from := i + 1 - longDigits
		if from < 0 {
			from = cleared
		}
		build.DATA(i, operand.U8(from))
	}
	for length := range longDigits {
		build.DATA(2*longDigits+length, operand.U8('0'+min(length, 1)))
	}
	return table
}

func emitLongPairs() {
	table := longTable()
	s, entries, scale := beginPairs("longPairsAVX2", longDigits, 2), build.GP64(), repeated(1e8)
	build.LEAQ(table, entries)
	s.scan(func(source, target idText, refused operand.LabelRef) reg.Register {
		entry := func(id idText) operand.Mem { return operand.Mem{Base: entries, Index: id.length, Scale: 1} }
		for _, id := range []idText{source, target} {
			first := build.GP32()
			build.MOVBLZX(s.at(id.start), first)
			build.CMPB(first.As8(), entry(id).Offset(2*longDigits))
			build.JCS(refused)
		}
		ids, shuffle, lower := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(s.at(source.start), ids.AsX())
		build.VINSERTI128(operand.Imm(1), s.at(target.start), ids, ids)
		build.VMOVDQU(entry(source), shuffle.AsX())
		build.VINSERTI128(operand.Imm(1), entry(target), shuffle, shuffle)
		build.VPXOR(s.zeros, ids, ids)
		build.VPSHUFB(shuffle, ids, ids)
		s.joinDigits(ids, reg.Vec.AsY)
		build.VPERMQ(operand.Imm(0b1000), ids, ids) // the first word of each half
		build.VPSRLQ(operand.Imm(32), ids.AsX(), lower.AsX())
		build.VPMULUDQ(scale.AsX(), ids.AsX(), ids.AsX())
		build.VPADDQ(lower.AsX(), ids.AsX(), ids.AsX())
		return ids.AsX()
	})
}
