// Package codec turns values into bytes that sort as the values do, and back.
// Reflection is paid for once for each type, not for each value.
//
// Numbers are big-endian, with signs mended. Arrays and structs are their parts
// in turn. Each element of a slice or a map follows a 1, and a 0 ends them. A
// string ends in 0 0 and spells its own 0 as 0 1, unless nothing can follow it.
package codec

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// A Codec is for values of one type. It has no state.
type Codec[T any] struct {
	plan
	// Text says that a value's bytes are its own: see [Codec.Bytes].
	Text bool
}

// A plan reads and writes the value at a pointer. Decode trusts its input, and
// overwrites the whole value with memory of its own.
type plan struct {
	// Size is that of every encoding, if the type holds no pointer; or else -1.
	Size int
	// Floats says that the type holds a float.
	Floats bool

	encode func(to []byte, p unsafe.Pointer) []byte
	decode func(from []byte, p unsafe.Pointer) (rest []byte)
}

const varies = -1

// For returns the codec for T, or says why there can be none.
func For[T any]() (Codec[T], error) {
	t := reflect.TypeFor[T]()
	p, err := compile(t, true, 0)
	return Codec[T]{p, isText(t) && !marshalsItself(t)}, err
}

// Append adds the encoding of *value. It panics if the type's own MarshalBinary fails.
func (c *Codec[T]) Append(to []byte, value *T) []byte { return c.encode(to, unsafe.Pointer(value)) }

// Decode sets *value from what Append made. It panics if the type's own UnmarshalBinary fails.
func (c *Codec[T]) Decode(from []byte, value *T) { c.decode(from, unsafe.Pointer(value)) }

// Bytes returns the encoding of a [Codec.Text] value without a copy.
func (*Codec[T]) Bytes(value *T) []byte {
	text := *(*string)(unsafe.Pointer(value)) // as textAt, which generic code would not inline
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

// mostDepth stops at a type that holds itself.
const mostDepth = 32

var errDepth = fmt.Errorf("the type holds itself, or nests more than %d deep", mostDepth)

// compile is told whether the value is the last thing in its encoding.
func compile(t reflect.Type, last bool, depth int) (plan, error) {
	switch kind := t.Kind(); {
	case depth > mostDepth:
		return plan{}, errDepth
	case marshalsItself(t):
		return marshalPlan(t, last), nil
	case isText(t):
		return textPlan(kind == reflect.String, last), nil
	case kind <= reflect.Float64:
		return numberPlan(t), nil
	case kind == reflect.Struct:
		return structPlan(t, last, depth)
	case kind == reflect.Array, kind == reflect.Slice:
		element, err := compile(t.Elem(), false, depth+1)
		if kind == reflect.Array {
			return arrayPlan(t, element), err
		}
		return slicePlan(t, element), err
	case kind == reflect.Map:
		key, keyErr := compile(t.Key(), false, depth+1)
		if keyErr != nil {
			return plan{}, keyErr
		}
		element, err := compile(t.Elem(), false, depth+1)
		return mapPlan(t, key, element), err
	}
	return plan{}, errors.New(t.String() + " cannot be shuffled: use numbers, strings, booleans, and arrays, slices, maps " +
		"and structs of them, or a type with MarshalBinary and UnmarshalBinary that embeds no other such type")
}
