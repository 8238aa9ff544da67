package codec

import (
	"bytes"
	"encoding"
	"reflect"
	"unsafe"
)

func isText(t reflect.Type) bool {
	return t.Kind() == reflect.String || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !marshalsItself(t.Elem())
}

// textAt reads a string or a []byte, whose headers start alike.
func textAt(p unsafe.Pointer) []byte {
	text := *(*string)(p)
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

func textPlan(isString, last bool) plan {
	return plan{
		Size:   varies,
		encode: func(to []byte, p unsafe.Pointer) []byte { return appendText(to, textAt(p), last) },
		decode: func(from []byte, p unsafe.Pointer) []byte {
			text, rest := cutText(from, last)
			if isString {
				*(*string)(p) = string(text)
			} else {
				*(*[]byte)(p) = append([]byte(nil), text...)
			}
			return rest
		},
	}
}

func appendText(to, text []byte, last bool) []byte {
	if last {
		return append(to, text...)
	}
	for {
		zero := bytes.IndexByte(text, 0)
		if zero < 0 {
			return append(append(to, text...), 0, 0)
		}
		to, text = append(append(to, text[:zero]...), 0, 1), text[zero+1:]
	}
}

// cutText's result may lie in from.
func cutText(from []byte, last bool) (text, rest []byte) {
	if last {
		return from, nil
	}
	for {
		zero := bytes.IndexByte(from, 0)
		switch ends := from[zero+1] == 0; {
		case ends && text == nil:
			return from[:zero], from[zero+2:]
		case ends:
			return append(text, from[:zero]...), from[zero+2:]
		}
		text, from = append(text, from[:zero+1]...), from[zero+2:]
	}
}

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// marshalsItself is false for a struct that embeds such a type, a time.Time
// say, beside other fields: the methods that it inherits would drop those.
func marshalsItself(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous && (hasMethods(field.Type) || field.Type.Implements(reflect.TypeFor[marshaler]())) {
				return false
			}
		}
	}
	return hasMethods(t)
}

func hasMethods(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[marshaler]())
}

func marshalPlan(t reflect.Type, last bool) plan {
	return plan{
		Size: varies, Floats: true, // for all that is known
		encode: func(to []byte, p unsafe.Pointer) []byte {
			data, err := reflect.NewAt(t, p).Interface().(marshaler).MarshalBinary()
			if err != nil {
				panic(err)
			}
			return appendText(to, data, last)
		},
		decode: func(from []byte, p unsafe.Pointer) []byte {
			data, rest := cutText(from, last)
			value := reflect.NewAt(t, p)
			value.Elem().SetZero()
			if err := value.Interface().(marshaler).UnmarshalBinary(bytes.Clone(data)); err != nil {
				panic(err)
			}
			return rest
		},
	}
}
