package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rondo/rondo/tools/internal/asm"
)

// repeated returns a vector with the same word throughout.
func repeated(word uint64) reg.VecVirtual {
	scalar, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), scalar)
	build.VMOVQ(scalar, vector.AsX())
	build.VPBROADCASTQ(vector.AsX(), vector)
	return vector
}

// A pairScanner finds lines of two ids in windows of 64 bytes. It takes a fixed
// number of lines from each, so that no branch depends on how long they are.
type pairScanner struct {
	mostDigits, windowLines int

	text, ends, delimiter          reg.Register
	start, separators              reg.GPVirtual // in the window
	zeros, tens, hundreds, myriads reg.VecVirtual
}

// An idText is where an id starts in the window, and its length less one.
type idText struct{ start, length reg.GPVirtual }

// A converter returns the values of two ids, or goes to refused if one has a leading zero.
type converter func(source, target idText, refused operand.LabelRef) reg.Register

func beginPairs(name string, mostDigits, windowLines int) pairScanner {
	asm.Begin(name, "func(text, lastWindow *byte, delimiter uint64, ends, lastRoom *int64) (size, ids int)")
	return pairScanner{
		mostDigits: mostDigits, windowLines: windowLines,
		text: asm.Param("text"), ends: asm.Param("ends"), delimiter: asm.Param("delimiter"),
		start: build.GP64(), separators: build.GP64(), zeros: repeated(0x3030303030303030),
		tens: repeated(0x010a010a010a010a), hundreds: repeated(0x0001006400010064), myriads: repeated(0x0001271000012710),
	}
}

func (s pairScanner) at(place reg.Register) operand.Mem {
	return operand.Mem{Base: s.text, Index: place, Scale: 1}
}

func (s pairScanner) scan(convert converter) {
	aboveNine := repeated(0x7676767676767676)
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
	refused := operand.LabelRef("done")
	for line := range s.windowLines {
		s.line(string(rune('A'+line)), convert, refused)
		refused = "advance" // a later line may only have been cut by the window's end
	}
	build.Label("advance")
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

// nextID returns the id at start, and the place of the separator that ends it.
func (s pairScanner) nextID(start reg.GPVirtual, refused operand.LabelRef) (id idText, end reg.GPVirtual) {
	id, end = idText{start, build.GP64()}, build.GP64()
	build.TZCNTQ(s.separators, end)
	build.BLSRQ(s.separators, s.separators)
	build.LEAQ(operand.Mem{Base: end, Disp: -1}, id.length)
	build.SUBQ(start, id.length)
	build.CMPQ(id.length, operand.Imm(uint64(s.mostDigits)))
	build.JCC(refused)
	return id, end
}

// line takes one, or leaves start at its beginning and goes to refused.
func (s pairScanner) line(name string, convert converter, refused operand.LabelRef) {
	source, middle := s.nextID(s.start, refused)
	build.CMPB(s.at(middle), s.delimiter.(reg.GPVirtual).As8())
	build.JNE(refused)
	build.INCQ(middle)
	target, end := s.nextID(middle, refused)
	build.CMPB(s.at(end), operand.Imm('\n'))
	build.JEQ(operand.LabelRef("ended" + name))
	build.CMPW(s.at(end), operand.U16('\n'<<8|'\r'))
	build.JNE(refused)
	build.BLSRQ(s.separators, s.separators)
	build.INCQ(end)
	build.Label("ended" + name)

	build.VMOVDQU(convert(source, target, refused), operand.Mem{Base: s.ends})
	build.ADDQ(operand.Imm(16), s.ends)
	build.LEAQ(operand.Mem{Base: end, Disp: 1}, s.start)
}
