package arrow

import (
	"errors"
	"fmt"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// The members of the union Type, in order.
const (
	typeNull = iota + 1
	typeInt
	typeFloat
	typeBinary
	typeUtf8
	typeBool
	typeDecimal
	typeDate
	typeTime
	typeTimestamp
	typeInterval
	typeList
	typeStruct
	typeUnion
	typeFixedSizeBinary
	typeFixedSizeList
	typeMap
	typeDuration
	typeLargeBinary
	typeLargeUtf8
	typeLargeList
	typeRunEndEncoded
	typeBinaryView
	typeUtf8View
	typeListView
	typeLargeListView
)

// The members of the enum MetadataVersion that are read.
const version4, version5 = 3, 4

const maxNesting = 64

// A place counts the parts of a record batch that come before some column.
type place struct {
	nodes, buffers int
	views          int // arrays whose number of buffers each batch tells
	unions         int // which have one more buffer in a batch of version 4
}

// A field is a top-level column.
type field struct {
	name string
	shape
	place
	dictionaryID int64
}

type schema struct {
	fields        []field
	end           place
	dictionaryIDs map[int64]bool // of nested columns too
	budget        int            // bytes; fields that share their parts could otherwise take for ever
}

func schemaOf(table flat) (*schema, error) {
	if table.enum() != 0 {
		return nil, errors.New("the file is big-endian, which Rondo does not read")
	}
	s := &schema{dictionaryIDs: map[int64]bool{}, budget: 16 * len(table.Bytes)}
	for column := range table.tables(1) {
		before := s.end
		if err := s.count(column, 0); err != nil {
			return nil, err
		}
		f := field{name: string(column.text(0)), shape: shapeOf(column), place: before}
		if column.has(4) {
			dictionary := column.table(4)
			f.dictionaryID, f.index = dictionary.int64(0), columns.Type{Class: columns.Signed, Width: 4}
			if dictionary.has(1) {
				f.index = integerType(dictionary.table(1))
			}
			if f.index.Class == columns.Other {
				return nil, columns.Damaged("a dictionary's indices are not integers")
			}
		}
		s.fields = append(s.fields, f)
	}
	return s, nil
}

// count moves s.end past a column and any inside it.
func (s *schema) count(column flat, depth int) error {
	if depth > maxNesting {
		return fmt.Errorf("a column is nested beyond the limit of %d levels", maxNesting)
	}
	if s.budget -= 64 + len(column.text(0)) + len(column.vector(6, 4)); s.budget < 0 {
		return columns.Damaged("its schema claims more columns than it can hold")
	}
	if s.end.nodes++; column.has(4) {
		s.dictionaryIDs[column.table(4).int64(0)] = true
		s.end.buffers += 2 // only the indices into a dictionary
		return nil
	}
	switch kind := column.int8(2); kind {
	case typeNull, typeRunEndEncoded:
	case typeStruct, typeFixedSizeList:
		s.end.buffers++
	case typeBinary, typeUtf8, typeLargeBinary, typeLargeUtf8, typeListView, typeLargeListView:
		s.end.buffers += 3
	case typeBinaryView, typeUtf8View:
		s.end.buffers += 2
		s.end.views++
	case typeUnion:
		s.end.buffers += 1 + column.table(3).enum()&1 // a dense one adds offsets
		s.end.unions++
	default:
		if kind < typeNull || kind > typeLargeListView {
			return fmt.Errorf("a column has the type %d, which Rondo does not know", kind)
		}
		s.end.buffers += 2
	}
	for child := range column.tables(5) {
		if err := s.count(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func shapeOf(column flat) shape {
	details := column.table(3)
	switch column.int8(2) {
	case typeInt:
		return shape{Type: integerType(details)}
	case typeFloat:
		if precision := details.enum(); precision >= 0 && precision <= 2 {
			return fixed(columns.Float, 2<<precision)
		}
	case typeDecimal:
		if bits := details.GetInt32Slot(slot(2), 128); bits == 32 || bits == 64 || bits == 128 || bits == 256 {
			return decimal(int(bits)/8, details.int32(1))
		}
	case typeBinary, typeUtf8:
		return varying(smallOffsets)
	case typeLargeBinary, typeLargeUtf8:
		return varying(largeOffsets)
	case typeBinaryView, typeUtf8View:
		return varying(views)
	case typeFixedSizeBinary:
		return fixedBytes(details.int32(0), extensionOf(column))
	case typeDate, typeTime, typeTimestamp, typeInterval, typeDuration:
		return other("dates or times")
	case typeBool:
		return other("booleans")
	case typeNull:
		return other("only nulls")
	}
	return other(nestedOrOther)
}

func integerType(details flat) columns.Type {
	switch bits := details.int32(0); {
	case bits != 8 && bits != 16 && bits != 32 && bits != 64:
		return other(nestedOrOther).Type
	case details.int8(1) != 0:
		return columns.Type{Class: columns.Signed, Width: bits / 8}
	default:
		return columns.Type{Class: columns.Unsigned, Width: bits / 8}
	}
}

func extensionOf(column flat) string {
	for pair := range column.tables(6) {
		if string(pair.text(0)) == extensionKey {
			return string(pair.text(1))
		}
	}
	return ""
}
