package codec

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"
)

// numberPlan also serves booleans.
func numberPlan(t reflect.Type) plan {
	size := int(t.Size())
	var flip uint64
	switch kind := t.Kind(); {
	case kind == reflect.Float32:
		return floatPlan[uint32](math.MaxInt32+1, binary.BigEndian.AppendUint32, binary.BigEndian.Uint32)
	case kind == reflect.Float64:
		return floatPlan[uint64](math.MaxInt64+1, binary.BigEndian.AppendUint64, binary.BigEndian.Uint64)
	case kind >= reflect.Int && kind <= reflect.Int64:
		flip = 1 << (8*size - 1)
	}
	switch size {
	case 1:
		put := func(to []byte, n uint8) []byte { return append(to, n) }
		return integerPlan(uint8(flip), put, func(from []byte) uint8 { return from[0] })
	case 2:
		return integerPlan(uint16(flip), binary.BigEndian.AppendUint16, binary.BigEndian.Uint16)
	case 4:
		return integerPlan(uint32(flip), binary.BigEndian.AppendUint32, binary.BigEndian.Uint32)
	}
	return integerPlan(flip, binary.BigEndian.AppendUint64, binary.BigEndian.Uint64)
}

func integerPlan[U uint8 | uint16 | uint32 | uint64](flip U, put func([]byte, U) []byte, get func([]byte) U) plan {
	size := int(unsafe.Sizeof(flip))
	return plan{
		Size:   size,
		encode: func(to []byte, p unsafe.Pointer) []byte { return put(to, *(*U)(p)^flip) },
		decode: func(from []byte, p unsafe.Pointer) []byte {
			*(*U)(p) = get(from) ^ flip
			return from[size:]
		},
	}
}

// floatPlan keeps every bit, so -0 sorts just below 0, and NaNs at the ends.
func floatPlan[U uint32 | uint64](sign U, put func([]byte, U) []byte, get func([]byte) U) plan {
	size := int(unsafe.Sizeof(sign))
	return plan{
		Size: size, Floats: true,
		encode: func(to []byte, p unsafe.Pointer) []byte {
			if bits := *(*U)(p); bits&sign != 0 {
				return put(to, ^bits)
			}
			return put(to, *(*U)(p)|sign)
		},
		decode: func(from []byte, p unsafe.Pointer) []byte {
			if bits := get(from); bits&sign != 0 {
				*(*U)(p) = bits &^ sign
			} else {
				*(*U)(p) = ^bits
			}
			return from[size:]
		},
	}
}
