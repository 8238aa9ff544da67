// Command kernelgen writes the assembly of internal/kernel. Run it with go generate.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const lanes, aheadBytes = 8, 1024

type instruction func(...operand.Op)

// A fold is one operation: weigh, if set, joins a value and its weight, and
// combine takes the outcome into the result. combineOne and weighOne are their scalar forms.
type fold struct {
	name                 string
	weigh, combine       instruction
	weighOne, combineOne instruction
}

func main() {
	build.ConstraintExpr("!noasm")
	folds := []fold{
		{"sum", nil, build.VADDPD, nil, build.VADDSD},
		{"sumWeighted", build.VMULPD, build.VADDPD, build.VMULSD, build.VADDSD},
		{"min", nil, build.VMINPD, nil, build.VMINSD},
		{"minWeighted", build.VADDPD, build.VMINPD, build.VADDSD, build.VMINSD},
		{"max", nil, build.VMAXPD, nil, build.VMAXSD},
	}
	for _, f := range folds {
		emitGather(f, 2, false)
		emitGather(f, 4, false)
		emitGather(f, 4, true)
	}
	for _, f := range folds {
		emitRows(2, f)
		emitRows(4, f)
	}
	emitToColumns()
	emitToRows()
	emitDivide()
	emitScaleAdd()
	emitReplace()
	emitTranslate()
	emitFind()
	emitMaxBytes()
	emitPrefetch()
	emitShortPairs()
	emitLongPairs()
	emitCount()
	emitMark()
	emitRank()
	build.Generate()
}
