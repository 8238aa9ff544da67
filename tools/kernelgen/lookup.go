package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rondo/rondo/tools/internal/asm"
)

// These are in assembly only because Go has no prefetch.

const lookAhead = 48

// eachAhead emits a loop over n elements. Until the last few, it first
// prefetches what the element lookAhead places on will read.
func eachAhead(reads func(i reg.Register) operand.Mem, body func(i reg.Register)) {
	n, i, ahead := asm.Param("n"), build.GP64(), build.GP64()
	build.XORQ(i, i)
	build.Label("element")
	build.LEAQ(operand.Mem{Base: i, Disp: lookAhead}, ahead)
	build.CMPQ(ahead, n)
	build.CMOVQGE(i, ahead)
	build.PREFETCHT0(reads(ahead))
	body(i)
	build.INCQ(i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("element"))
	build.RET()
}

func elementOf(keys, table reg.Register) func(i reg.Register) operand.Mem {
	return func(i reg.Register) operand.Mem {
		key := build.GP64()
		build.MOVL(operand.Mem{Base: keys, Index: i, Scale: 4}, key.As32())
		return operand.Mem{Base: table, Index: key, Scale: 4}
	}
}

func emitTranslate() {
	asm.Begin("translateAhead", "func(keys *uint32, n int, table *uint32)")
	keys := asm.Param("keys")
	element := elementOf(keys, asm.Param("table"))
	eachAhead(element, func(i reg.Register) {
		value := build.GP32()
		build.MOVL(element(i), value)
		build.MOVL(value, operand.Mem{Base: keys, Index: i, Scale: 4})
	})
}

func emitFind() {
	const lineSlots, slotBytes = 4, 16
	asm.Begin("findAhead", "func(refs, hashes *uint64, n int, slots *byte, shift uint)")
	refs, hashes, slots := asm.Param("refs"), asm.Param("hashes"), asm.Param("slots")
	build.Load(build.Param("shift"), reg.RCX)
	line := func(i reg.Register) operand.Mem {
		address := build.GP64()
		build.MOVQ(operand.Mem{Base: hashes, Index: i, Scale: 8}, address)
		build.SHRQ(reg.CL, address)
		build.SHLQ(operand.Imm(6), address)
		return operand.Mem{Base: slots, Index: address, Scale: 1}
	}
	eachAhead(line, func(i reg.Register) {
		home, hash, ref := line(i), build.GP64(), build.GP64()
		build.MOVQ(operand.Mem{Base: hashes, Index: i, Scale: 8}, hash)
		build.XORQ(ref, ref)
		for slot := lineSlots - 1; slot >= 0; slot-- {
			build.CMPQ(home.Offset(slot*slotBytes), hash)
			build.CMOVQEQ(home.Offset(slot*slotBytes+8), ref)
		}
		build.MOVQ(ref, operand.Mem{Base: refs, Index: i, Scale: 8})
	})
}

func emitPrefetch() {
	const lineValues = 8
	asm.Begin("prefetchLines", "func(values *float64, n int)")
	values, n := asm.Param("values"), asm.Param("n")
	build.Label("line")
	build.PREFETCHT1(operand.Mem{Base: values})
	build.ADDQ(operand.Imm(8*lineValues), values)
	build.SUBQ(operand.Imm(lineValues), n)
	build.JGT(operand.LabelRef("line"))
	build.RET()
}

func emitCount() {
	asm.Begin("countAhead", "func(keys *uint32, n int, counts *uint32)")
	keys, counts := asm.Param("keys"), asm.Param("counts")
	element := elementOf(keys, counts)
	eachAhead(element, func(i reg.Register) { build.INCL(element(i)) })
}
