package records

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/rondo/rondo/datasets/internal/cells"
)

// A setter stores a cell in the field at an address.
type setter func(field unsafe.Pointer, cell *cells.Cell) error

// setterOf returns nil for a type that no cell can be. A named type is stored
// as its underlying one, which has the same layout.
func setterOf(t reflect.Type) (setter, cells.Kind) {
	pointer := t.Kind() == reflect.Pointer
	if pointer {
		t = t.Elem()
	}
	switch t.Kind() {
	case reflect.String:
		return text(pointer, func(cell []byte) string { return string(cell) }), cells.Text
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return text(pointer, func(cell []byte) []byte { return append([]byte{}, cell...) }), cells.Text
		}
	case reflect.Bool:
		return store(pointer, (*cells.Cell).Bool), cells.Boolean
	case reflect.Float32:
		return number[float32](pointer, (*cells.Cell).Float), cells.Float
	case reflect.Float64:
		return number[float64](pointer, (*cells.Cell).Float), cells.Float
	}
	return integerSetter(t.Kind(), pointer), cells.Integer
}

func integerSetter(kind reflect.Kind, pointer bool) setter {
	signed, unsigned := (*cells.Cell).Int, (*cells.Cell).Uint
	switch kind {
	case reflect.Int:
		return number[int](pointer, signed)
	case reflect.Int8:
		return number[int8](pointer, signed)
	case reflect.Int16:
		return number[int16](pointer, signed)
	case reflect.Int32:
		return number[int32](pointer, signed)
	case reflect.Int64:
		return number[int64](pointer, signed)
	case reflect.Uint:
		return number[uint](pointer, unsigned)
	case reflect.Uint8:
		return number[uint8](pointer, unsigned)
	case reflect.Uint16:
		return number[uint16](pointer, unsigned)
	case reflect.Uint32:
		return number[uint32](pointer, unsigned)
	case reflect.Uint64:
		return number[uint64](pointer, unsigned)
	}
	return nil
}

type numeric interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

func number[V, Wide numeric](pointer bool, read func(cell *cells.Cell, bits int) (Wide, error)) setter {
	bits := reflect.TypeFor[V]().Bits()
	return store(pointer, func(cell *cells.Cell) (V, error) {
		n, err := read(cell, bits)
		return V(n), err
	})
}

func text[V any](pointer bool, clone func([]byte) V) setter {
	return store(pointer, func(cell *cells.Cell) (V, error) {
		text, err := cell.Text()
		if pointer && len(text) == 0 {
			err = cells.ErrMissing
		}
		return clone(text), err
	})
}

// store sets a V, or a pointer to a new one.
func store[V any](pointer bool, read func(*cells.Cell) (V, error)) setter {
	if !pointer {
		return func(field unsafe.Pointer, cell *cells.Cell) (err error) {
			*(*V)(field), err = read(cell)
			return err
		}
	}
	return func(field unsafe.Pointer, cell *cells.Cell) error {
		value, err := read(cell)
		if errors.Is(err, cells.ErrMissing) {
			*(**V)(field) = nil
			return nil
		}
		*(**V)(field) = new(value)
		return err
	}
}
