package codec

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

func structPlan(t reflect.Type, last bool, depth int) (plan, error) {
	var whole plan
	fields, offsets := make([]plan, t.NumField()), make([]uintptr, t.NumField())
	for i := range fields {
		field, err := compile(t.Field(i).Type, last && i == len(fields)-1, depth+1)
		if err == errDepth { //nolint:errorlint // It is never wrapped, so that it stays short.
			return plan{}, err
		} else if err != nil {
			return plan{}, fmt.Errorf("field %s of %v: %w", t.Field(i).Name, t, err)
		}
		fields[i], offsets[i] = field, t.Field(i).Offset
		whole.Floats = whole.Floats || field.Floats
		if whole.Size == varies || field.Size == varies {
			whole.Size = varies
		} else {
			whole.Size += field.Size
		}
	}
	whole.encode = func(to []byte, p unsafe.Pointer) []byte {
		for i := range fields {
			to = fields[i].encode(to, unsafe.Add(p, offsets[i]))
		}
		return to
	}
	whole.decode = func(from []byte, p unsafe.Pointer) []byte {
		for i := range fields {
			from = fields[i].decode(from, unsafe.Add(p, offsets[i]))
		}
		return from
	}
	return whole, nil
}

func arrayPlan(t reflect.Type, element plan) plan {
	n, stride := t.Len(), int(t.Elem().Size())
	return plan{
		Size: max(n*element.Size, varies), Floats: element.Floats,
		encode: func(to []byte, p unsafe.Pointer) []byte {
			for i := range n {
				to = element.encode(to, unsafe.Add(p, i*stride))
			}
			return to
		},
		decode: func(from []byte, p unsafe.Pointer) []byte {
			for i := range n {
				from = element.decode(from, unsafe.Add(p, i*stride))
			}
			return from
		},
	}
}

// What stands before each element of a slice or a map, and after them all.
const (
	noMore byte = iota
	oneMore
)

func slicePlan(t reflect.Type, element plan) plan {
	stride := int(t.Elem().Size())
	return plan{
		Size: varies, Floats: element.Floats,
		encode: func(to []byte, p unsafe.Pointer) []byte {
			slice := *(*[]struct{})(p)
			for i := range slice {
				to = element.encode(append(to, oneMore), unsafe.Add(unsafe.Pointer(unsafe.SliceData(slice)), i*stride))
			}
			return append(to, noMore)
		},
		decode: func(from []byte, p unsafe.Pointer) []byte {
			slice := reflect.NewAt(t, p).Elem()
			slice.SetZero()
			n := 0
			for ; from[0] == oneMore; n++ {
				if n == slice.Len() {
					slice.Grow(max(n, 4))
					slice.SetLen(slice.Cap())
				}
				from = element.decode(from[1:], unsafe.Add(slice.UnsafePointer(), n*stride))
			}
			slice.SetLen(n)
			return from[1:]
		},
	}
}

// mapPlan sorts the entries, so that equal maps give equal bytes.
func mapPlan(t reflect.Type, key, element plan) plan {
	return plan{
		Size: varies, Floats: key.Floats || element.Floats,
		encode: func(to []byte, p unsafe.Pointer) []byte {
			var entries [][]byte
			k, e := reflect.New(t.Key()), reflect.New(t.Elem())
			for entry := reflect.NewAt(t, p).Elem().MapRange(); entry.Next(); {
				k.Elem().SetIterKey(entry)
				e.Elem().SetIterValue(entry)
				entries = append(entries, element.encode(key.encode([]byte{oneMore}, k.UnsafePointer()), e.UnsafePointer()))
			}
			slices.SortFunc(entries, bytes.Compare)
			for _, entry := range entries {
				to = append(to, entry...)
			}
			return append(to, noMore)
		},
		decode: func(from []byte, p unsafe.Pointer) []byte {
			entries, k, e := reflect.MakeMap(t), reflect.New(t.Key()), reflect.New(t.Elem())
			for from[0] == oneMore {
				from = element.decode(key.decode(from[1:], k.UnsafePointer()), e.UnsafePointer())
				entries.SetMapIndex(k.Elem(), e.Elem())
			}
			reflect.NewAt(t, p).Elem().Set(entries)
			return from[1:]
		},
	}
}
