package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rondo/rondo/tools/internal/asm"
)

// aheadValues is how many entries on a value is asked for. On R-MAT, half as
// many cost a fifth more time, and twice as many save none.
const aheadValues = 160

// streamStep is how far each row of a near gather moves the streams on.
const streamStep = 20

// A gather emits the kernel for one fold and one size of index.
type gather struct {
	fold
	indexBytes int

	results, targets, index, weights, values reg.Register
	fetchUpTo                                reg.Register // the address of the index's last row, or 0
	streams                                  []reg.Register
	length                                   reg.Register
	identity                                 reg.VecVirtual
}

// emitGather uses the gather instruction only with AVX-512, since it is slow on
// many of the processors that stop at AVX2.
func emitGather(f fold, indexBytes int, avx512 bool) {
	asm.Begin(fmt.Sprint(f.name, 8*indexBytes, map[bool]string{false: "AVX2", true: "AVX512"}[avx512]),
		"func(results *float64, targets *uint16, counts *uint32, shortest, longest int, index, fetchUpTo *byte, weights, values *float64, identity float64, next, nextToo *byte)")
	g := gather{
		fold: f, indexBytes: indexBytes, identity: build.XMM(), length: asm.Param("longest"),
		results: asm.Param("results"), targets: asm.Param("targets"), index: asm.Param("index"), values: asm.Param("values"),
	}
	if f.weigh != nil {
		g.weights = asm.Param("weights")
	}
	if indexBytes == 4 {
		g.fetchUpTo = asm.Param("fetchUpTo")
	} else {
		g.streams = []reg.Register{asm.Param("next"), asm.Param("nextToo")}
	}
	build.Load(build.Param("identity"), g.identity)

	build.Label("class")
	pieces, place := build.GP64(), build.GP64()
	build.MOVQ(g.length, place)
	build.SUBQ(inPlace("shortest"), place)
	build.MOVL(operand.Mem{Base: asm.Param("counts"), Index: place, Scale: 4}, pieces.As32())
	g.whileThereAre("group", lanes, pieces, func() {
		if avx512 {
			g.deliver(g.foldWide())
		} else {
			g.deliver(g.foldLists("group", lanes))
		}
	})
	g.whileThereAre("piece", 1, pieces, func() { g.deliver(g.foldLists("piece", 1)) })
	build.DECQ(g.length)
	build.CMPQ(g.length, inPlace("shortest"))
	build.JGE(operand.LabelRef("class"))
	asm.End()
}

// whileThereAre emits a loop that takes n of the pieces at a time.
func (gather) whileThereAre(name string, n int, pieces reg.Register, body func()) {
	build.JMP(operand.LabelRef(name + "Test"))
	build.Label(name)
	body()
	build.SUBQ(operand.Imm(uint64(n)), pieces)
	build.Label(name + "Test")
	build.CMPQ(pieces, operand.Imm(uint64(n)))
	build.JGE(operand.LabelRef(name))
}

// eachRow emits a loop over the entries of n interleaved lists.
func (g gather) eachRow(name string, n int, body func()) {
	rows := build.GP64()
	build.MOVQ(g.length, rows)
	build.Label(name + "Row")
	// The gathers keep the processor's own prefetcher from staying ahead.
	build.PREFETCHT0(operand.Mem{Base: g.index, Disp: aheadBytes / 2 * g.indexBytes})
	if g.weigh != nil {
		build.PREFETCHT0(operand.Mem{Base: g.weights, Disp: 2 * aheadBytes})
	}
	body()
	build.ADDQ(operand.Imm(uint64(n*g.indexBytes)), g.index)
	if g.weigh != nil {
		build.ADDQ(operand.Imm(uint64(n*8)), g.weights)
	}
	build.DECQ(rows)
	build.JNZ(operand.LabelRef(name + "Row"))
}

// eachElement finds those of a vector that n entries of an index name. It loads the
// entries a word at a time, since loads are what the processor runs short of.
func eachElement(vector, index reg.Register, indexBytes, n int, use func(lane int, element operand.Mem)) {
	var word reg.GPVirtual
	for lane := range n {
		source, at := build.GP64(), operand.Mem{Base: index, Disp: lane * indexBytes}
		switch {
		case n == 1:
			word = source
			map[int]func(_, _ operand.Op){2: build.MOVWLZX, 4: build.MOVL}[indexBytes](at, source.As32())
		case at.Disp%8 == 0:
			word = build.GP64()
			build.MOVQ(at, word)
		default:
			build.SHRQ(operand.Imm(uint64(8*indexBytes)), word)
		}
		switch {
		case n == 1 || at.Disp%8 == 8-indexBytes:
			source = word
		case indexBytes == 2:
			build.MOVWLZX(word.As16(), source.As32())
		default:
			build.MOVL(word.As32(), source.As32())
		}
		use(lane, operand.Mem{Base: vector, Index: source, Scale: 8})
	}
}

// fetchAhead asks for the values of n later entries, if the index has them.
func (g gather) fetchAhead(name string, n int) {
	fetched := name + "Fetched"
	if g.fetchUpTo != nil {
		ahead := build.GP64()
		build.LEAQ(operand.Mem{Base: g.index, Disp: aheadValues * g.indexBytes}, ahead)
		build.CMPQ(ahead, g.fetchUpTo)
		build.JHI(operand.LabelRef(fetched))
		eachElement(g.values, ahead, g.indexBytes, n, func(_ int, value operand.Mem) { build.PREFETCHT0(value) })
		build.Label(fetched)
	} else if n == lanes {
		build.TESTQ(g.streams[0], g.streams[0])
		build.JZ(operand.LabelRef(fetched))
		for _, stream := range g.streams {
			build.PREFETCHT1(operand.Mem{Base: stream})
			build.ADDQ(operand.Imm(streamStep), stream)
		}
		build.Label(fetched)
	}
}

func (g gather) foldLists(name string, n int) []reg.VecVirtual {
	folds := make([]reg.VecVirtual, n)
	for lane := range folds {
		folds[lane] = build.XMM()
		build.VMOVAPD(g.identity, folds[lane])
	}
	g.eachRow(name, n, func() {
		g.fetchAhead(name, n)
		eachElement(g.values, g.index, g.indexBytes, n, func(lane int, at operand.Mem) {
			if g.name == "sum" { // only a sum may take its operands in either order
				build.VADDSD(at, folds[lane], folds[lane])
				return
			}
			value := build.XMM()
			if build.VMOVSD(at, value); g.weigh != nil {
				g.weighOne(operand.Mem{Base: g.weights, Disp: 8 * lane}, value, value)
			}
			// In this order, a minimum or maximum keeps the result on a tie or a NaN.
			g.combineOne(folds[lane], value, folds[lane])
		})
	})
	return folds
}

// foldWide is foldLists for a group, in one vector. It fetches no values ahead.
func (g gather) foldWide() []reg.VecVirtual {
	result := build.ZMM()
	build.VBROADCASTSD(g.identity, result)
	g.eachRow("group", lanes, func() {
		sources, mask, value := build.YMM(), build.K(), build.ZMM()
		build.VMOVDQU(operand.Mem{Base: g.index}, sources)
		build.KXNORW(reg.K0, reg.K0, mask)
		build.VPXORQ(value, value, value) // a gather merges, so it would wait for the last one
		build.VGATHERDPD(operand.Mem{Base: g.values, Index: sources, Scale: 8}, mask, value)
		if g.weigh != nil {
			g.weigh(operand.Mem{Base: g.weights}, value, value)
		}
		g.combine(result, value, result)
	})
	spilt, folds := build.AllocLocal(8*lanes), make([]reg.VecVirtual, lanes)
	build.VMOVUPD(result, spilt)
	for lane := range folds {
		folds[lane] = build.XMM()
		build.VMOVSD(spilt.Offset(8*lane), folds[lane])
	}
	return folds
}

func (g gather) deliver(folds []reg.VecVirtual) {
	eachElement(g.results, g.targets, 2, len(folds), func(lane int, result operand.Mem) {
		g.combineOne(result, folds[lane], folds[lane])
		build.VMOVSD(folds[lane], result)
	})
	build.ADDQ(operand.Imm(uint64(2*len(folds))), g.targets)
}
