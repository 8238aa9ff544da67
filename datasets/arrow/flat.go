package arrow

import (
	"errors"
	"iter"
	"runtime"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// A flat is a FlatBuffers table, whose fields are known by their numbers in
// Arrow's Message.fbs, Schema.fbs and File.fbs. As is usual with FlatBuffers, a
// bad offset panics, so it is used under [recoverBounds].
type flat struct{ flatbuffers.Table }

func rootOf(data []byte) flat {
	return flat{flatbuffers.Table{Bytes: slices.Clip(data), Pos: flatbuffers.GetUOffsetT(data)}}
}

func recoverBounds(err *error) {
	problem := recover()
	if problem == nil {
		return
	}
	cause, _ := problem.(error)
	if bounds := runtime.Error(nil); !errors.As(cause, &bounds) {
		panic(problem)
	}
	*err = columns.Damaged("its metadata points outside itself")
}

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (f flat) offset(field int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(f.Offset(slot(field)))
}

func (f flat) has(field int) bool { return f.offset(field) != 0 }

func (f flat) int8(field int) int    { return int(f.GetInt8Slot(slot(field), 0)) }
func (f flat) int32(field int) int   { return int(f.GetInt32Slot(slot(field), 0)) }
func (f flat) int64(field int) int64 { return f.GetInt64Slot(slot(field), 0) }

// enum reads field 0, where a table has its version, mode, precision or byte order.
func (f flat) enum() int { return int(f.GetInt16Slot(slot(0), 0)) }

// table returns one with no fields if the field is absent.
func (f flat) table(field int) flat {
	if !f.has(field) {
		return rootOf([]byte{8, 0, 0, 0, 4, 0, 4, 0, 4, 0, 0, 0})
	}
	return flat{flatbuffers.Table{Bytes: f.Bytes, Pos: f.Indirect(f.Pos + f.offset(field))}}
}

// vector returns the bytes of a vector whose elements each have size.
func (f flat) vector(field, size int) []byte {
	if !f.has(field) {
		return nil
	}
	return f.Bytes[f.Vector(f.offset(field)):][:size*f.VectorLen(f.offset(field))]
}

func (f flat) text(field int) []byte { return f.vector(field, 1) }

func (f flat) tables(field int) iter.Seq[flat] {
	return func(yield func(flat) bool) {
		for i := range len(f.vector(field, 4)) / 4 {
			at := f.Vector(f.offset(field)) + flatbuffers.UOffsetT(4*i)
			if !yield(flat{flatbuffers.Table{Bytes: f.Bytes, Pos: f.Indirect(at)}}) {
				return
			}
		}
	}
}

// wordAt returns one of the 8-byte integers that data is made of.
func wordAt(data []byte, i int) int64 { return flatbuffers.GetInt64(data[8*i:]) }
