package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The dense kernels wait for memory or the divider, so AVX-512 would add nothing.

const halves = 2 // vectors in a row of lanes

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func broadcast(name string) reg.VecVirtual {
	vector := build.YMM()
	build.VBROADCASTSD(build.Load(build.Param(name), build.XMM()), vector)
	return vector
}

func zeros() (row [halves]reg.VecVirtual) {
	for half := range row {
		row[half] = build.YMM()
		build.VXORPD(row[half], row[half], row[half])
	}
	return row
}

// eachRow emits a loop over the n elements, which are a whole number of rows.
func eachRow(body func(half int, at func(base reg.Register) operand.Mem)) {
	n, i := param("n"), build.GP64()
	build.XORQ(i, i)
	build.Label("row")
	for half := range halves {
		body(half, func(base reg.Register) operand.Mem {
			return operand.Mem{Base: base, Index: i, Scale: 8, Disp: 32 * half}
		})
	}
	build.ADDQ(operand.Imm(lanes), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("row"))
}

func store(row [halves]reg.VecVirtual, name string) {
	to := param(name)
	for half, vector := range row {
		build.VMOVUPD(vector, operand.Mem{Base: to, Disp: 32 * half})
	}
}

func begin(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func emitDivide() {
	begin("divideAVX2", "func(out, values, divisors *float64, n int, undivided *[8]float64)")
	out, values, divisors := param("out"), param("values"), param("divisors")
	sums, zero := zeros(), zeros()[0]
	eachRow(func(half int, at func(reg.Register) operand.Mem) {
		const equal = 0
		value, divisor, isZero := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPD(at(values), value)
		build.VMOVUPD(at(divisors), divisor)
		build.VCMPPD(operand.Imm(equal), zero, divisor, isZero)
		build.VDIVPD(divisor, value, divisor)
		build.VANDNPD(divisor, isZero, divisor)
		build.VMOVUPD(divisor, at(out))
		build.VANDPD(value, isZero, value)
		build.VADDPD(value, sums[half], sums[half])
	})
	store(sums, "undivided")
	end()
}

func emitScaleAdd() {
	begin("scaleAddAVX2", "func(values *float64, n int, factor, term float64)")
	values, factor, term := param("values"), broadcast("factor"), broadcast("term")
	eachRow(func(_ int, at func(reg.Register) operand.Mem) {
		value := build.YMM()
		build.VMULPD(at(values), factor, value)
		build.VADDPD(term, value, value)
		build.VMOVUPD(value, at(values))
	})
	end()
}

func emitReplace() {
	begin("replaceAVX2", "func(values, next *float64, n int, sums, changes *[8]float64)")
	values, next := param("values"), param("next")
	sums, changes, allButSign := zeros(), zeros(), build.YMM()
	build.VPCMPEQQ(sums[0], sums[0], allButSign)
	build.VPSRLQ(operand.Imm(1), allButSign, allButSign)
	eachRow(func(half int, at func(reg.Register) operand.Mem) {
		value, change := build.YMM(), build.YMM()
		build.VMOVUPD(at(next), value)
		build.VSUBPD(at(values), value, change)
		build.VMOVUPD(value, at(values))
		build.VANDPD(allButSign, change, change)
		build.VADDPD(value, sums[half], sums[half])
		build.VADDPD(change, changes[half], changes[half])
	})
	store(sums, "sums")
	store(changes, "changes")
	end()
}
