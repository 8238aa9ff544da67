package columns

import (
	"bytes"
	"slices"
	"strconv"
)

// Integer returns a cell that is a number, if it is plainly an int64.
func (t Type) Integer(cell []byte) (n int64, ok bool) {
	n, ok = t.id(cell)
	return n, ok && t.Scale == 0
}

// Spell returns a cell as a text file would have it, perhaps in room, which is empty.
func (t Type) Spell(room, cell []byte) []byte {
	const longestDecimal = 80 // digits; a scale is only a claim
	switch {
	case t.Class == Bytes:
		return cell
	case t.Class == Boolean:
		return strconv.AppendBool(room, cell[0] != 0)
	case t.Class == Float:
		return strconv.AppendFloat(room, float(cell), 'g', -1, max(32, 8*len(cell)))
	case t.Scale > 0 && t.Scale <= longestDecimal:
		digits, _ := t.name(room, cell)
		sign := len(digits) - len(bytes.TrimPrefix(digits, []byte("-")))
		for len(digits)-sign <= t.Scale {
			digits = slices.Insert(digits, sign, '0')
		}
		return slices.Insert(digits, len(digits)-t.Scale, '.')
	case t.Scale != 0:
		return strconv.AppendInt(append(t.largeDecimal(cell).Append(room, 10), 'e'), -int64(t.Scale), 10)
	}
	text, _ := t.name(room, cell) // only floats and bytes can fail
	return text
}
