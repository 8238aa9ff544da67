package iterate

import (
	"fmt"
	"reflect"
	"unsafe"
)

// The executor lends memory as bytes, and programs see it as their own types.

// sizeOf declares no T, since a large one would be made on the heap.
func sizeOf[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), sizeOf[T]())
}

func viewAll[T any](bytes []byte, n int) []T {
	if n*sizeOf[T]() == 0 {
		return make([]T, n)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[:n*sizeOf[T]()][0])), n)
}

func view[T any](bytes []byte) *T { return &viewAll[T](bytes, 1)[0] }

// checkFlat refuses a type that its bytes alone do not describe.
func checkFlat(t reflect.Type) error {
	switch kind := t.Kind(); {
	case kind == reflect.Array:
		return checkFlat(t.Elem())
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if err := checkFlat(field.Type); err != nil {
				return fmt.Errorf("field %s of %v: %w", field.Name, t, err)
			}
		}
	case kind > reflect.Complex128:
		return fmt.Errorf("%v holds a pointer; use only numbers, booleans, and arrays and structs of them", t)
	}
	return nil
}
