package columns

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// integer reads a cell of 1, 2, 4 or 8 bytes. From 2^63 up, an unsigned one
// comes out negative.
func integer(cell []byte, signed bool) int64 {
	var n uint64
	switch len(cell) {
	case 1:
		n = uint64(cell[0])
	case 2:
		n = uint64(binary.LittleEndian.Uint16(cell))
	case 4:
		n = uint64(binary.LittleEndian.Uint32(cell))
	default:
		n = binary.LittleEndian.Uint64(cell)
	}
	if spare := 64 - 8*len(cell); signed {
		return int64(n) << spare >> spare
	}
	return int64(n)
}

// putIDs writes v's cells to every other place in ends. It returns false
// unless all of them are integers that fit.
func (t Type) putIDs(ends []int64, v *Vector) bool {
	n, data := v.Len(), v.Data
	var union int64
	switch isInteger := t.Class == Signed || t.Class == Unsigned; {
	case isInteger && t.Width == 8:
		for i := range n {
			ends[2*i] = int64(binary.LittleEndian.Uint64(data[8*i:]))
			union |= ends[2*i]
		}
		return union >= 0 || t.Class == Signed
	case t.Class == Signed && t.Width == 4:
		for i := range n {
			ends[2*i] = int64(int32(binary.LittleEndian.Uint32(data[4*i:])))
		}
		return true
	case t.Class == Bytes && t.Width == 0: // Rondo's own files have integer names as text
		start := 0
		for i, end := range v.Ends {
			if ends[2*i], start = rows.ParseID(data[start:end]), end; ends[2*i] < 0 {
				return false
			}
		}
		return true
	}
	for i := range n {
		var ok bool
		if ends[2*i], ok = t.id(v.At(i)); !ok {
			return false
		}
	}
	return true
}

func (t Type) id(cell []byte) (id int64, ok bool) {
	switch t.Class {
	case Signed, Unsigned:
		id = integer(cell, t.Class == Signed)
		return id, id >= 0 || t.Class == Signed
	case Decimal:
		return t.smallDecimal(cell)
	case Float:
		// From this limit up, two ids may have been rounded to one.
		x, limit := float(cell), [...]float64{2: 1 << 11, 4: 1 << 24, 8: 1 << 53}[len(cell)]
		return int64(x), x == math.Trunc(x) && math.Abs(x) < limit
	}
	return 0, false
}

// name returns a cell as a text file would spell it, perhaps in room.
func (t Type) name(room, cell []byte) ([]byte, error) {
	switch t.Class {
	case Bytes:
		if len(cell) == 0 {
			return nil, errors.New("is empty")
		}
		return cell, nil
	case UUID:
		return fmt.Appendf(room, "%x-%x-%x-%x-%x", cell[:4], cell[4:6], cell[6:8], cell[8:10], cell[10:]), nil
	}
	switch id, ok := t.id(cell); {
	case ok:
		return strconv.AppendInt(room, id, 10), nil
	case t.Class == Unsigned:
		return strconv.AppendUint(room, uint64(id), 10), nil
	case t.Class == Decimal:
		return t.largeDecimal(cell).Append(room, 10), nil
	}
	return nil, fmt.Errorf("%v is not an integer that a float holds exactly", float(cell))
}

// Number returns the float64 that is nearest to a cell.
func (t Type) Number(cell []byte) float64 {
	switch t.Class {
	case Signed:
		return float64(integer(cell, true))
	case Unsigned:
		return float64(uint64(integer(cell, false)))
	case Float:
		return float(cell)
	}
	// A quotient of two exact numbers is rounded once.
	if n, ok := t.smallDecimal(cell); ok && n >= 0 && n <= 1<<53 && t.Scale >= 0 && t.Scale <= 22 {
		return float64(n) / math.Pow10(t.Scale)
	}
	x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", t.largeDecimal(cell), -t.Scale), 64) // too large is Inf
	return x
}

func float(cell []byte) float64 {
	switch len(cell) {
	case 8:
		return math.Float64frombits(binary.LittleEndian.Uint64(cell))
	case 4:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(cell)))
	}
	// A half's fields, moved to a float32's places, are too small by 2^112.
	half := uint32(binary.LittleEndian.Uint16(cell))
	bits := half>>15<<31 | half&0x7fff<<13
	if half&0x7c00 == 0x7c00 {
		bits |= 0xff << 23 // Inf or NaN
	}
	return math.Ldexp(float64(math.Float32frombits(bits)), 112)
}

// smallDecimal reads the digits of a decimal, if they fit.
func (t Type) smallDecimal(cell []byte) (n int64, ok bool) {
	for i := range cell {
		c := cell[len(cell)-1-i]
		if t.BigEndian {
			c = cell[i]
		}
		switch {
		case i == 0:
			n = int64(int8(c))
		case n<<8>>8 != n:
			return 0, false
		default:
			n = n<<8 | int64(c)
		}
	}
	return n, true
}

func (t Type) largeDecimal(cell []byte) *big.Int {
	if !t.BigEndian {
		cell = slices.Clone(cell)
		slices.Reverse(cell)
	}
	n := new(big.Int).SetBytes(cell)
	if len(cell) > 0 && cell[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(cell))))
	}
	return n
}
